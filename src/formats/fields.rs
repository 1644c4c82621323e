//! Our own files' layout: a header with the format's version, then `field: value` lines.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::{Cause, ReadError, content};

pub struct Fields {
    pub version: u64,
    /// Each field's name, line and value.
    fields: Vec<(String, usize, String)>,
}

impl Fields {
    /// A field with no value is left out.
    pub fn write<'a>(
        header: &str,
        version: u64,
        fields: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> String {
        let lines = fields
            .filter(|(_, value)| !value.is_empty())
            .map(|(field, value)| format!("{field}: {value}\n"));
        format!("{header} {version}\n{}", lines.collect::<String>())
    }

    /// The lines are as they were written. The repeated fields, of which a study has millions, are
    /// passed over, for whoever wants them to read.
    pub fn split<'a>(
        mut lines: impl Iterator<Item = (usize, &'a str)>,
        header: &str,
        newest: u64,
        single: &[&str],
        repeated: &[&str],
    ) -> Result<Self, ReadError> {
        let (number, first) = lines.next().ok_or(Cause::Empty)?;
        let version = content(first)
            .strip_prefix(header)
            .and_then(|version| version.trim().parse().ok());
        Cause::check_version(version, newest).map_err(|cause| cause.at(number))?;
        let mut fields = Self {
            version: version.unwrap_or(newest),
            fields: Vec::new(),
        };
        for (number, line) in lines {
            let (field, value) = split_field(line);
            if repeated.contains(&&*field) {
                continue;
            } else if !single.contains(&&*field) {
                return Err(Cause::UnknownField(field.into()).at(number));
            } else if fields.get(&field).is_some() {
                return Err(Cause::RepeatedField(field.into()).at(number));
            }
            fields.fields.push((field.into(), number, content(value)));
        }
        Ok(fields)
    }

    pub fn get(&self, field: &str) -> Option<(usize, &str)> {
        self.fields
            .iter()
            .find(|(name, ..)| name == field)
            .map(|(_, line, value)| (*line, value.as_str()))
    }

    pub fn optional<T>(
        &self,
        field: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        self.get(field)
            .map(|(line, value)| {
                parse(value).ok_or_else(|| Cause::bad_value(field, value).at(line))
            })
            .transpose()
    }

    pub fn required<T>(
        &self,
        field: &'static str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ReadError> {
        Ok(self.optional(field, parse)?.ok_or(Cause::Missing(field))?)
    }

    pub fn flag(&self, field: &str) -> Result<bool, ReadError> {
        Ok(self
            .optional(field, |value| {
                matches!(value, "yes" | "no").then_some(value == "yes")
            })?
            .unwrap_or(false))
    }
}

/// The name in normal form, and the value as it was written.
pub fn split_field(line: &str) -> (Cow<'_, str>, &str) {
    let (field, value) = line.split_once([':', '：']).unwrap_or((line, ""));
    match field.bytes().all(|byte| byte.is_ascii_lowercase()) {
        true => (field.into(), value),
        false => (content(field).into(), value),
    }
}

/// The encoding that a field names.
pub fn named_encoding(name: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes())
}
