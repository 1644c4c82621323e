//! How quick and how small the full-screen game is, beside a minimal ratatui program. Linux only.

#[path = "../../examples/common/mod.rs"]
mod common;
#[cfg(unix)]
mod floor;
#[cfg(unix)]
mod measures;
#[cfg(unix)]
mod subject;

fn main() -> std::io::Result<()> {
    #[cfg(unix)]
    return measures::run();
    #[cfg(not(unix))]
    Err(std::io::Error::other(
        "this benchmark needs a pseudo-terminal",
    ))
}
