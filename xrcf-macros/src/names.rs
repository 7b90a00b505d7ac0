//! Converts names between the cases that Rust and MLIR use.

use quote::ToTokens;
pub(crate) use xrcf_format::camel_case;

/// A type as its author would write it.
pub(crate) fn spelling(tokens: impl ToTokens) -> String {
    let text = tokens.to_token_stream().to_string().replace(' ', "");
    text.replace(',', ", ").replace('+', " + ").replace('=', " = ")
}

/// `LinkOnce` becomes `link_once`, and `LValueRef` becomes `l_value_ref`.
pub(crate) fn snake_case(name: &str) -> String {
    let chars: Vec<char> = name.chars().collect();
    let mut snake = String::new();
    for (index, c) in chars.iter().enumerate() {
        if index > 0 && c.is_uppercase() && chars[index - 1] != '_' {
            let starts_word = chars.get(index + 1).is_some_and(|next| next.is_lowercase());
            if starts_word || !chars[index - 1].is_uppercase() {
                snake.push('_');
            }
        }
        snake.extend(c.to_lowercase());
    }
    snake
}
