//! WGSL as text.

/// The code with spaces in place of its comments and byte-order mark, so that every offset and line holds.
pub fn without_comments(code: &str) -> String {
    let (mut bare, mut depth, mut in_line, mut rest) = (String::new(), 0, false, code);
    while let Some(letter) = rest.chars().next() {
        let (mut length, mut hidden) =
            (letter.len_utf8(), in_line || depth > 0 || letter == '\u{feff}');
        if letter == '\n' {
            in_line = false;
            hidden = false;
        } else if !in_line && rest.starts_with("/*") {
            depth += 1;
            length = 2;
            hidden = true;
        } else if depth > 0 && rest.starts_with("*/") {
            depth -= 1;
            length = 2;
        } else if depth == 0 && rest.starts_with("//") {
            in_line = true;
            hidden = true;
        }
        if hidden {
            bare.extend(std::iter::repeat_n(' ', length));
        } else {
            bare.push(letter);
        }
        rest = &rest[length..];
    }
    bare
}

/// The code without its comments or any space that it can spare, as players download it.
pub fn compact(code: &str) -> String {
    let mut compact = String::new();
    for part in without_comments(code).split_whitespace() {
        if let (Some(last), Some(next)) = (compact.chars().next_back(), part.chars().next()) {
            let is_sign = |letter| "+-*/%&|^<>=!".contains(letter);
            let is_wordy = |letter| is_word(letter) || letter == '.';
            if (is_wordy(last) && is_wordy(next)) || (is_sign(last) && is_sign(next)) {
                compact.push(' ');
            }
        }
        compact += part;
    }
    compact
}

/// Where these tokens first follow one another, whatever space lies between them.
pub fn find(code: &str, tokens: &[&str]) -> Option<usize> {
    let follows = |&start: &usize| {
        let whole = !(tokens[0].starts_with(is_word) && code[..start].ends_with(is_word));
        let rest = tokens.iter().try_fold(&code[start..], |rest, token| {
            let rest = rest.trim_start().strip_prefix(token)?;
            (!(token.ends_with(is_word) && rest.starts_with(is_word))).then_some(rest)
        });
        whole && rest.is_some()
    };
    code.match_indices(tokens[0]).map(|(start, _)| start).find(follows)
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compacting_joins_no_two_tokens() {
        let code = "\u{feff}let a = b - -c; // x /* y\r\n/* one /* two */ */ var v: array<vec2<f32> > = d / *p;";
        assert_eq!(compact(code), "let a=b- -c;var v:array<vec2<f32> > =d/ *p;");
    }
}
