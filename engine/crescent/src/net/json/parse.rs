//! From text to a tree.

use super::tree::{Entry, Json, MOST_DEPTH, too_deep};
use super::{Error, Result, fault};

impl Json {
    pub fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser { text, at: 0 };
        let value = parser.value(0)?;
        parser.skip_spaces();
        if parser.at == text.len() { Ok(value) } else { Err(parser.stray()) }
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    #[cold]
    fn stray(&self) -> Error {
        fault(&["it is not JSON, from byte ", &self.at.to_string()])
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn take_while(&mut self, is_wanted: fn(&u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().take_while(is_wanted).count();
        self.at += length;
        rest.get(..length).unwrap_or_default()
    }

    fn skip_spaces(&mut self) {
        self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
    }

    fn take(&mut self, word: &str) -> bool {
        let is_there = self.rest().starts_with(word);
        self.at += if is_there { word.len() } else { 0 };
        is_there
    }

    fn take_after_spaces(&mut self, word: &str) -> bool {
        self.skip_spaces();
        self.take(word)
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        if self.take_after_spaces(word) { Ok(()) } else { Err(self.stray()) }
    }

    fn value(&mut self, depth: usize) -> Result<Json> {
        self.skip_spaces();
        if depth >= MOST_DEPTH && (self.take("[") || self.take("{")) {
            Err(too_deep())
        } else if self.take("[") {
            let mut items = Vec::new();
            while !self.take_after_spaces("]") {
                self.expect(if items.is_empty() { "" } else { "," })?;
                items.push(self.value(depth + 1)?);
            }
            Ok(Json::List(items))
        } else if self.take("{") {
            let mut entries = Vec::new();
            while !self.take_after_spaces("}") {
                self.expect(if entries.is_empty() { "" } else { "," })?;
                self.expect("\"")?;
                let key = self.string().ok_or_else(|| self.stray())?;
                self.expect(":")?;
                entries.push(Entry { key, is_encoded: false, value: self.value(depth + 1)? });
            }
            Ok(Json::Map(entries))
        } else {
            self.plain_value().ok_or_else(|| self.stray())
        }
    }

    fn plain_value(&mut self) -> Option<Json> {
        if self.take("null") {
            Some(Json::Null)
        } else if self.take("true") {
            Some(Json::Bool(true))
        } else if self.take("false") {
            Some(Json::Bool(false))
        } else if self.take("\"") {
            self.string().map(Json::Text)
        } else {
            Some(Json::Number(self.number()?.into(), ""))
        }
    }

    fn number(&mut self) -> Option<&'a str> {
        let start = self.at;
        self.take("-");
        if !self.take("0") {
            self.digits()?;
        }
        if self.take(".") {
            self.digits()?;
        }
        if self.take("e") || self.take("E") {
            _ = self.take("+") || self.take("-");
            self.digits()?;
        }
        self.text.get(start..self.at)
    }

    fn digits(&mut self) -> Option<()> {
        (!self.take_while(u8::is_ascii_digit).is_empty()).then_some(())
    }

    /// What follows an opening quote.
    fn string(&mut self) -> Option<String> {
        let mut string = String::new();
        loop {
            string.push_str(self.take_while(|byte| !matches!(byte, ..b' ' | b'"' | b'\\')));
            if self.take("\"") {
                return Some(string);
            }
            string.push(self.escape()?);
        }
    }

    fn escape(&mut self) -> Option<char> {
        if let [b'\\', letter, ..] = self.rest().as_bytes()
            && let Some(index) = b"\"\\/bfnrt".iter().position(|known| known == letter)
        {
            self.at += 2;
            return Some(b"\"\\/\x08\x0c\n\r\t"[index].into());
        }
        match self.utf16_unit()? {
            high @ 0xd800..0xdc00 => {
                let low = self.utf16_unit().filter(|low| (0xdc00..0xe000).contains(low))?;
                char::from_u32(0x1_0000 + ((high - 0xd800) << 10) + (low - 0xdc00))
            }
            unit => char::from_u32(unit),
        }
    }

    fn utf16_unit(&mut self) -> Option<u32> {
        let digits = self.rest().strip_prefix("\\u")?.get(..4)?;
        self.at += 6;
        digits.bytes().try_fold(0, |unit, digit| Some(unit * 16 + char::from(digit).to_digit(16)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;

    /// Every text that is one change away from a sample.
    #[test]
    fn it_takes_refuses_and_prints_what_serde_json_does() {
        let sample = r#" {"a\"\\\/\b\f\n\r\t":[0,-10.25e+1,3E2,true,false,null,[],{}], "é\u001f\u00E9\ud83d\ude00":""}"#;
        let mut taken = 0;
        for (at, old) in sample.char_indices() {
            let (before, after) = (&sample[..at], &sample[at + old.len_utf8()..]);
            let mut texts = vec![before.to_owned(), [before, after].concat()];
            for new in "\0\n\u{7f} \"\\,:[]{}01-+.edué".chars() {
                texts.extend([
                    format!("{before}{new}{after}"),
                    format!("{before}{old}{new}{after}"),
                ]);
            }
            for text in texts {
                let theirs = serde_json::from_str::<Value>(&text).ok();
                let ours = Json::parse(&text).and_then(|json| json.text()).ok();
                assert_eq!(ours.map(|text| serde_json::from_str(&text).unwrap()), theirs, "{text}");
                taken += usize::from(theirs.is_some());
            }
        }
        assert!(taken > 500, "{taken}");
        let text: String = ('\0'..'\u{100}').collect();
        assert_eq!(Json::Text(text.clone()).text().unwrap(), serde_json::to_string(&text).unwrap());
    }
}
