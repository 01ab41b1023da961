//! JSON, spelt as the simulator spells it.

use std::fmt::{Display, Write};

use arche::text::Real;

/// A value that a trace can show.
pub trait ToJson {
    fn write(&self, json: &mut Json);
}

/// A text of JSON while it is being written.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Json {
    text: String,
    needs_comma: bool,
}

impl Json {
    pub fn member(&mut self, key: &str, value: &dyn ToJson) -> &mut Self {
        key.write(self);
        self.text.push_str(": ");
        self.needs_comma = false;
        value.write(self);
        self
    }

    /// A whole record.
    pub fn members(&mut self, all: &[(&str, &dyn ToJson)]) {
        self.record(&|json| all.iter().for_each(|(key, value)| _ = json.member(key, *value)));
    }

    pub(crate) fn record(&mut self, members: &dyn Fn(&mut Self)) {
        self.between('{', '}', members);
    }

    pub(crate) fn of(value: &dyn ToJson) -> Self {
        let mut json = Self::default();
        value.write(&mut json);
        json
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn literal(&mut self, text: &dyn Display) {
        let comma = if std::mem::replace(&mut self.needs_comma, true) { ", " } else { "" };
        write!(self.text, "{comma}{text}").expect("a string takes any text");
    }

    fn between(&mut self, opening: char, closing: char, inside: &dyn Fn(&mut Self)) {
        self.literal(&opening);
        self.needs_comma = false;
        inside(self);
        self.text.push(closing);
        self.needs_comma = true;
    }
}

/// The record whose members that writes.
pub(crate) struct Record<F: Fn(&mut Json)>(pub F);

impl<F: Fn(&mut Json)> ToJson for Record<F> {
    fn write(&self, json: &mut Json) {
        json.record(&self.0);
    }
}

impl ToJson for Json {
    fn write(&self, json: &mut Json) {
        json.literal(&self.text);
    }
}

macro_rules! written_as_displayed {
    ($($type:ty),*) => {$(
        impl ToJson for $type {
            fn write(&self, json: &mut Json) {
                json.literal(self);
            }
        }
    )*};
}

written_as_displayed!(bool, i8, i16, i32, i64, u8, u16, u32, u64);

/// JSON has no NaN or infinity. These are the words that Python and JavaScript use for them.
impl ToJson for f64 {
    fn write(&self, json: &mut Json) {
        let digits = Real(*self).to_string();
        match digits.as_str() {
            "nan" => json.literal(&"NaN"),
            "inf" => json.literal(&"Infinity"),
            "-inf" => json.literal(&"-Infinity"),
            _ if digits.contains(['.', 'e']) => json.literal(&digits),
            _ => json.literal(&format_args!("{digits}.0")),
        }
    }
}

impl ToJson for f32 {
    fn write(&self, json: &mut Json) {
        f64::from(*self).write(json);
    }
}

impl ToJson for &str {
    fn write(&self, json: &mut Json) {
        json.literal(&'"');
        for letter in self.chars() {
            match letter {
                '"' | '\\' => json.text.extend(['\\', letter]),
                ..' ' => json.text.push_str(&format!("\\u{:04x}", u32::from(letter))),
                _ => json.text.push(letter),
            }
        }
        json.text.push('"');
    }
}

impl ToJson for String {
    fn write(&self, json: &mut Json) {
        self.as_str().write(json);
    }
}

impl<T: ToJson> ToJson for &[T] {
    fn write(&self, json: &mut Json) {
        json.between('[', ']', &|json| {
            for item in *self {
                item.write(json);
            }
        });
    }
}

impl<T: ToJson, const N: usize> ToJson for [T; N] {
    fn write(&self, json: &mut Json) {
        self.as_slice().write(json);
    }
}
