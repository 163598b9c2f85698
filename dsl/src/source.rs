//! Files, and places in them.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use bullet_heaven::limits::MAX_CONTENT_BYTES;
use bullet_heaven::text::decode;
use encoding_rs::Encoding;

use crate::limits::MAX_FILE_BYTES;

/// Where the files that a scenario names come from. Replace it to read from an archive or from memory.
pub trait Resolver {
    /// The bytes of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// A name that is the same for every path to one file, by which cycles and repeats are found.
    /// By default it is the path with `.` and `..` worked out.
    fn identity(&self, path: &Path) -> PathBuf {
        tidy(path)
    }
}

/// The resolver that reads real files.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileSystem;

impl Resolver for FileSystem {
    /// Stops one byte past the largest file that any loader takes, which is enough to have it refused.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_CONTENT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| tidy(path))
    }
}

/// Any function from a path to its bytes is a resolver.
impl<F: Fn(&Path) -> io::Result<Vec<u8>>> Resolver for F {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self(&tidy(path))
    }
}

fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        match part.as_os_str().to_str() {
            Some(".") => {}
            Some("..") if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(part),
        }
        tidy
    })
}

/// Every `.scn` file at or under a path, in order of name. A path that is a file counts whatever its name.
pub fn scenario_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry))
    {
        let entry = entry.map_err(|error| {
            error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop"))
        })?;
        let is_scenario =
            entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scn"));
        if !entry.file_type().is_dir() && (entry.depth() == 0 || is_scenario) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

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
