//! The marks of HTML, Markdown and TeX, which may stand around a board but are no part of it.

use std::borrow::Cow;

use regex_lite::Captures;

use super::label::{BLOCKS, DENIALS, Label};
use super::symbols::Symbols;

/// The text with a space in place of each mark.
#[inline]
pub fn strip<'a>(text: &'a str, in_list: bool, symbols: &Symbols) -> Cow<'a, str> {
    // Without an early exit, this test is vectorised.
    let is_mark = |byte| matches!(byte, b'<' | b'`' | b'\\' | b'*' | b'$');
    if !text.bytes().fold(false, |any, byte| any | is_mark(byte)) {
        return text.into();
    }
    let marks = regex!(
        r#"(?x) ^\s*```+([A-Za-z][\w+-]*)?\s*$      # a code fence, with its language
        | `+ | \\[\[\]()]                           # inline code, and TeX's \[ and \(
        | </?[A-Za-z_-]+(\s+\w+="[\w-]*")*\s*/?>    # a tag"#
    );
    let mut plain = marks.replace_all(text, |found: &Captures| {
        // These stay: `<blocked>` says what the squares after it are, and `<NA>` is an entry.
        let is_content = Label::of_text(&found[0]).has(&[BLOCKS, DENIALS]) || &found[0] == "<NA>";
        let is_square = found[0].chars().all(|mark| symbols.own(mark).is_some());
        if is_content || is_square { found[0].to_owned() } else { " ".into() }
    });
    if regex!(r"\*\*[^*]*\w[^*]*\*\*").is_match(&plain) && symbols.own('*').is_none() {
        plain = plain.replace("**", " ").into();
    }
    // In Essence, `$` starts a comment, so it is stripped only where it is likely to be TeX.
    let formula = regex!(
        r"(?x) ^\s*(\$\$\s*|\$)[\[(\\\d]                           # it opens a list
        | \$\s*([^a-zA-Z\s$]|[a-zA-Z][^a-zA-Z$]|[^$]*\[)[^$]*\$    # a pair, around no prose"
    );
    if !in_list && formula.is_match(&plain) && symbols.own('$').is_none() {
        plain = plain.replace('$', " ").into();
    }
    plain
}
