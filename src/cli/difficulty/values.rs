//! Parses a flag that takes a number or a range of them.

/// A flag's value: one number, or a range that includes both ends.
#[derive(Debug, Clone, Copy)]
pub struct Values<T> {
    pub first: T,
    pub last: Option<T>,
}

impl<T: PartialOrd> Values<T> {
    pub fn parse<E: ToString>(text: &str, read: fn(&str) -> Result<T, E>) -> Result<Self, String> {
        let read = |text| read(text).map_err(|cause| cause.to_string());
        let Some((first, last)) = text.split_once("..") else {
            return Ok(Self { first: read(text)?, last: None });
        };
        let last = last.strip_prefix(['=', '.']).unwrap_or(last);
        if first.trim().is_empty() || last.trim().is_empty() {
            return Err("a range needs both of its ends, as in 1..10".to_owned());
        }
        match (read(first)?, read(last)?) {
            (from, to) if from > to => {
                Err(format!("the range runs backwards; write {last}..{first}"))
            }
            (first, last) => Ok(Self { first, last: Some(last) }),
        }
    }
}
