//! One Rust file, which imports what its code mentions.

use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::library::{MODULES, PRELUDE};

#[derive(Default)]
pub(super) struct Source {
    text: String,
    mentioned: BTreeSet<String>,
    defined: HashSet<String>,
}

impl Source {
    /// Adds text in which no name has to be in scope.
    pub fn text(&mut self, text: &str) {
        self.text += text;
    }

    /// Adds Rust whose names have to be in scope.
    pub fn code(&mut self, code: &str) {
        self.mention(code);
        self.text(code);
    }

    pub fn define(&mut self, ident: &str) {
        self.defined.insert(ident.to_owned());
    }

    /// Notes the names in `code` that start a path, and are not in a string.
    pub fn mention(&mut self, code: &str) {
        let (mut is_in_string, mut is_escaped, mut start) = (false, false, 0);
        for (offset, c) in code.char_indices().chain([(code.len(), ' ')]) {
            if !c.is_ascii_alphanumeric() && c != '_' {
                if !is_in_string
                    && start < offset
                    && !code[..start].ends_with("::")
                    && !code[..start].ends_with('.')
                {
                    self.mentioned.insert(code[start..offset].to_owned());
                }
                start = offset + c.len_utf8();
                is_in_string ^= c == '"' && !is_escaped;
            }
            is_escaped = c == '\\' && !is_escaped;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.mentioned.contains(name)
    }

    /// The whole file. `items` are the names that the crate's root exports, and `head` follows its doc.
    pub fn finish(&self, doc: &str, head: &str, items: &HashSet<&str>) -> String {
        let import = |path: &str, is_there: &dyn Fn(&str) -> bool| {
            let names: Vec<&str> = self
                .mentioned
                .iter()
                .map(String::as_str)
                .filter(|it| is_there(it) && !self.defined.contains(*it))
                .collect();
            if names.is_empty() {
                String::new()
            } else {
                format!("use {path}::{{{}}};\n", names.join(", "))
            }
        };
        let among =
            |list: &'static str| move |name: &str| list.split_whitespace().any(|it| it == name);
        let mut imports: String = MODULES
            .iter()
            .map(|(module, names)| {
                import(format!("xrcf_core::{module}").trim_end_matches(':'), &among(names))
            })
            .collect();
        let macros = among("attach constraint dialect op op_group pass rewrites");
        if self.mentioned.iter().any(|name| among(PRELUDE)(name) || macros(name)) {
            imports += "use xrcf_core::prelude::*;\n";
        }
        format!(
            "//! {doc}\n\n{head}{imports}\n{}\n{}",
            import("crate", &|name| items.contains(name)),
            self.text
        )
    }
}
