//! The real binary, through pipes and through a pseudo-terminal.

mod club;
mod commands;
mod friend;
mod gomocup;
mod household;
#[cfg(unix)]
mod odd_terminals;
mod pipes;
mod plain;
#[cfg(unix)]
mod playing;
#[cfg(unix)]
mod pty;
mod records;
mod storage;
mod systems;
#[cfg(unix)]
mod terminal;
