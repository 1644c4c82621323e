//! Our own files' layout: a header with the format's version, then `field: value` lines.

use super::{Cause, ReadError};
use crate::game::study::MAX_NODES;

/// A node of a study has three lines at most.
const MAX_FIELDS: usize = 4 * MAX_NODES;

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

    pub fn split(
        mut lines: impl Iterator<Item = (usize, String)>,
        header: &str,
        newest: u64,
        single: &[&str],
        repeated: &[&str],
    ) -> Result<Self, ReadError> {
        let (number, first) = lines.next().ok_or(Cause::Empty)?;
        let version = first
            .strip_prefix(header)
            .and_then(|version| version.trim().parse().ok());
        Cause::check_version(version, newest).map_err(|cause| cause.at(number))?;
        let mut fields = Self {
            version: version.unwrap_or(newest),
            fields: Vec::new(),
        };
        for (number, line) in lines {
            let (field, value) = line.split_once(':').unwrap_or((&line, ""));
            let field = field.trim().to_owned();
            let is_single = single.contains(&field.as_str());
            if !is_single && !repeated.contains(&field.as_str()) {
                return Err(Cause::UnknownField(field).at(number));
            } else if is_single && fields.get(&field).is_some() {
                return Err(Cause::RepeatedField(field).at(number));
            } else if fields.fields.len() == MAX_FIELDS {
                return Err(Cause::TooManyNodes.at(number));
            }
            fields.fields.push((field, number, value.trim().to_owned()));
        }
        Ok(fields)
    }

    /// Every field, in the order of the file.
    pub fn all(&self) -> impl Iterator<Item = (&str, usize, &str)> {
        self.fields
            .iter()
            .map(|(field, line, value)| (&**field, *line, &**value))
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
