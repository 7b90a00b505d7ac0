//! Defining and expanding macros, by the rules of C.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Result;
use super::words::Word;

/// The syntax tree is dropped by recursion, so this bounds the stack that it needs.
const MAX_TOKENS: usize = 1_000_000;
/// Tokens that macros may copy in all, since some can double without ever leaving one.
const MAX_WORK: usize = 8 * MAX_TOKENS;
/// How deeply the calls of macros may nest in arguments.
const MAX_DEPTH: usize = 4096;

struct Macro<'a> {
    /// The place of each parameter in the list, if there is a list.
    parameters: Option<HashMap<String, usize>>,
    body: Vec<Word<'a>>,
}

enum Input<'a> {
    Word(Word<'a>),
    /// The expansion of this macro ends here.
    End(String),
}

#[derive(Default)]
pub struct Macros<'a> {
    defined: HashMap<String, Rc<Macro<'a>>>,
    expanding: HashSet<String>,
    work: usize,
    /// What `#line` has added to the numbers of lines.
    pub line_shift: i64,
    pub file: i64,
}

impl<'a> Macros<'a> {
    fn predefined(&self, name: &Word<'_>) -> Option<i64> {
        match &*name.text {
            "GL_ES" | "GL_FRAGMENT_PRECISION_HIGH" => Some(1),
            "__VERSION__" => Some(300),
            "__LINE__" => Some(name.line + self.line_shift),
            "__FILE__" => Some(self.file),
            _ => None,
        }
    }

    pub fn has(&self, name: &Word<'_>) -> bool {
        self.predefined(name).is_some() || self.defined.contains_key(&*name.text)
    }

    fn check_name(&self, name: &Word<'_>) -> Result {
        if self.predefined(name).is_some() || name.text.starts_with("GL_") || name.is("defined") {
            return name.fail(format_args!("`{}` is reserved", name.text));
        }
        Ok(())
    }

    pub fn undefine(&mut self, name: &Word<'_>) -> Result {
        self.check_name(name).map(|()| drop(self.defined.remove(&*name.text)))
    }

    /// Defines `name` as the `rest` of its line says.
    pub fn define(&mut self, name: &Word<'a>, rest: &[Word<'a>]) -> Result {
        self.check_name(name)?;
        let new = match rest {
            [open, rest @ ..] if open.is("(") && !open.follows_space => {
                let Some(close) = rest.iter().position(|word| word.is(")")) else {
                    return open.fail("this has no `)`");
                };
                let parameters = Some(parameters(open, &rest[..close])?);
                Macro { parameters, body: rest[close + 1..].to_vec() }
            }
            _ => Macro { parameters: None, body: rest.to_vec() },
        };
        let is_same = |old: &Macro<'_>| {
            let [old_words, new_words] =
                [old, &new].map(|it| it.body.iter().map(|word| &word.text));
            old.parameters == new.parameters && old_words.eq(new_words)
        };
        if self.defined.get(&*name.text).is_some_and(|old| !is_same(old)) {
            return name.fail("this macro already has another definition");
        }
        self.defined.insert(name.text.to_string(), new.into());
        Ok(())
    }

    /// Appends the expansion of `words` to `output`. In a condition, `defined` shields a name.
    pub fn expand(
        &mut self,
        words: Vec<Word<'a>>,
        output: &mut Vec<Word<'a>>,
        is_condition: bool,
    ) -> Result {
        self.expand_at(0, words, output, is_condition)
    }

    fn expand_at(
        &mut self,
        depth: usize,
        words: Vec<Word<'a>>,
        output: &mut Vec<Word<'a>>,
        is_condition: bool,
    ) -> Result {
        // What is read next is at the end.
        let mut input: Vec<Input<'a>> = words.into_iter().rev().map(Input::Word).collect();
        while let Some(mut word) = self.next(&mut input) {
            let is_tested = match &output[..] {
                [.., test, open] if open.is("(") => test.is("defined"),
                earlier => earlier.last().is_some_and(|test| test.is("defined")),
            };
            word.is_final |= is_condition && is_tested;
            if let Some(value) = self.predefined(&word).filter(|_| !word.is_final) {
                word.text = value.to_string().into();
            }
            let called = self.defined.get(&*word.text).filter(|_| !word.is_final).cloned();
            let Some(called) =
                called.filter(|it| it.parameters.is_none() || self.take_parenthesis(&mut input))
            else {
                if output.len() == MAX_TOKENS {
                    return word
                        .fail(format_args!("a shader can have at most {MAX_TOKENS} tokens"));
                }
                output.push(word);
                continue;
            };
            if depth == MAX_DEPTH {
                return word.fail(format_args!("macros can nest {MAX_DEPTH} deep"));
            }
            let mut arguments = match &called.parameters {
                Some(parameters) => self.arguments(&word, parameters.len(), &mut input)?,
                None => Vec::new(),
            };
            let mut expanded = vec![Vec::new(); arguments.len()];
            input.push(Input::End(word.text.to_string()));
            for part in called.body.iter().rev() {
                let words = match called.parameters.as_ref().and_then(|it| it.get(&*part.text)) {
                    // An argument is expanded once, and while this macro may still be used in it.
                    Some(&index) => {
                        let argument = std::mem::take(&mut arguments[index]);
                        self.expand_at(depth + 1, argument, &mut expanded[index], is_condition)?;
                        &expanded[index][..]
                    }
                    None => std::slice::from_ref(part),
                };
                self.spend(&word, words.len() + 1)?;
                let placed = |it: &Word<'a>| Word {
                    range: word.range.clone(),
                    line: word.line,
                    ..it.clone()
                };
                input.extend(words.iter().rev().map(placed).map(Input::Word));
            }
            self.expanding.insert(word.text.into_owned());
        }
        Ok(())
    }

    fn spend(&mut self, name: &Word<'_>, tokens: usize) -> Result {
        self.work += tokens;
        match self.work <= MAX_WORK {
            true => Ok(()),
            false => name.fail(format_args!("macros can copy at most {MAX_WORK} tokens")),
        }
    }

    fn next(&mut self, input: &mut Vec<Input<'a>>) -> Option<Word<'a>> {
        loop {
            match input.pop()? {
                Input::End(name) => drop(self.expanding.remove(&name)),
                Input::Word(mut word) => {
                    word.is_final |= self.expanding.contains(&*word.text);
                    return Some(word);
                }
            }
        }
    }

    fn take_parenthesis(&mut self, input: &mut Vec<Input<'a>>) -> bool {
        let Some(word) = self.next(input) else { return false };
        let is_open = word.is("(");
        input.extend((!is_open).then_some(Input::Word(word)));
        is_open
    }

    /// Reads the arguments of the macro `name`, and the `)` after them.
    fn arguments(
        &mut self,
        name: &Word<'_>,
        count: usize,
        input: &mut Vec<Input<'a>>,
    ) -> Result<Vec<Vec<Word<'a>>>> {
        let (mut arguments, mut current, mut open) = (Vec::new(), Vec::new(), 0);
        loop {
            let Some(word) = self.next(input) else { return name.fail("this call has no `)`") };
            self.spend(name, 1)?;
            match &*word.text {
                ")" if open == 0 => break,
                "," if open == 0 => arguments.push(std::mem::take(&mut current)),
                text => {
                    open += i32::from(text == "(") - i32::from(text == ")");
                    current.push(word);
                }
            }
        }
        if count > 0 || !arguments.is_empty() || !current.is_empty() {
            arguments.push(current);
        }
        match arguments.len() {
            given if given == count => Ok(arguments),
            given => name.fail(format_args!("this macro takes {count} arguments, not {given}")),
        }
    }
}

fn parameters(open: &Word<'_>, list: &[Word<'_>]) -> Result<HashMap<String, usize>> {
    let mut places = HashMap::new();
    for (index, entry) in list.split(|word| word.is(",")).enumerate().filter(|_| !list.is_empty()) {
        match entry {
            [name] if name.is_name() && places.insert(name.text.to_string(), index).is_none() => {}
            _ => return open.fail("the parameters must be different names, with commas between"),
        }
    }
    Ok(places)
}
