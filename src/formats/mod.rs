//! Games to and from text: our own records, move lists, and those of other programs.

mod board_choice;
mod c5;
mod collection;
mod comments;
mod detect;
mod encoding;
mod error;
mod evidence;
mod fields;
mod format;
pub mod journal;
mod library_study;
pub mod lines;
pub mod move_list;
mod playok;
mod psq;
mod reading;
pub mod record;
mod renlib;
mod result;
mod rif;
mod samples;
pub mod sgf;
mod spans;
#[cfg(test)]
mod tests;
mod transcript;
mod tree;
mod writing;

pub use board_choice::{BoardChoice, Choices};
pub use collection::{Collection, Title};
use comments::{content, content_lines, written_lines};
pub use detect::other_format_named;
pub use encoding::{Decoded, MAX_BYTES, decode_own, read_file, read_stream};
pub use error::{Cause, MAX_PART_BYTES, ReadError, Warning};
pub use format::Format;
pub use library_study::LibraryStudy;
pub use reading::Reading;
pub use renlib::{begins as is_library, write as write_library};
pub use samples::samples;
pub use spans::MAX_GAMES;
pub use writing::{Omission, omissions, write};
