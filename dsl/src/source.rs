//! Files, and places in them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use bullet_heaven::text::decode;
use encoding_rs::Encoding;

use crate::limits::MAX_FILE_BYTES;

/// A stretch of one file's decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Self) -> Self {
        if last.file == self.file && last.end >= self.start {
            Self { end: last.end, ..self }
        } else {
            self
        }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// Something with its place. Two are equal wherever they are.
#[derive(Clone, Debug)]
pub(crate) struct Spanned<T> {
    pub it: T,
    pub span: Span,
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.it == other.it
    }
}

#[derive(Debug)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    pub identity: PathBuf,
    pub text: String,
    /// What its byte-order mark announced, if it had one.
    pub marked: Option<&'static Encoding>,
}

impl SourceFile {
    pub(crate) fn decode(
        path: &Path,
        identity: PathBuf,
        bytes: &[u8],
    ) -> Result<Self, (usize, String)> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err((
                1,
                format!("the file is larger than {} MiB; split it", MAX_FILE_BYTES >> 20),
            ));
        }
        let text = decode(bytes).map_err(|error| (error.line, error.to_string()))?;
        if text.contains('\0') {
            return Err((
                1,
                "the file has NUL bytes, as UTF-16 with no byte-order mark does; save it as UTF-8"
                    .to_owned(),
            ));
        }
        Ok(Self {
            path: path.to_owned(),
            identity,
            text: text.into_owned(),
            marked: Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
        })
    }

    /// Other text, in the encoding that this file has.
    pub(crate) fn encode(&self, text: &str) -> Vec<u8> {
        let Some(encoding) = self.marked else { return text.into() };
        let text = format!("\u{feff}{text}");
        match encoding.name() {
            "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }
}

/// The files of one suite, by the `file` of a span.
#[derive(Debug, Default)]
pub(crate) struct Sources(pub Vec<SourceFile>);

impl Sources {
    pub(crate) fn text(&self, span: Span) -> &str {
        &self.0[span.file].text[span.range()]
    }

    /// From 1.
    pub(crate) fn line(&self, span: Span) -> usize {
        self.0[span.file].text[..span.start].matches('\n').count() + 1
    }

    /// A path as written in a file, taken from that file's folder.
    pub(crate) fn beside(&self, span: Span, written: &str) -> PathBuf {
        self.0[span.file].path.parent().unwrap_or(Path::new("")).join(written.replace('\\', "/"))
    }
}
