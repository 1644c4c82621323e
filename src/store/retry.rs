//! Windows refuses to open, rename or remove a file for the moment that another program has it
//! open, as a virus scanner or a backup does.

use std::io;
use std::time::Duration;

/// `ERROR_ACCESS_DENIED` and `ERROR_SHARING_VIOLATION`.
const REFUSALS: [i32; 2] = [5, 32];
const ATTEMPTS: u32 = 50;
const PAUSE: Duration = Duration::from_millis(20);

/// Repeats an operation for up to a second, while it is refused in that way.
pub fn with_retries<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let is_refusal = |error: &io::Error| {
        cfg!(windows)
            && error
                .raw_os_error()
                .is_some_and(|code| REFUSALS.contains(&code))
    };
    for _ in 1..ATTEMPTS {
        match operation() {
            Err(error) if is_refusal(&error) => std::thread::sleep(PAUSE),
            done => return done,
        }
    }
    operation()
}

#[test]
fn only_a_refusal_by_windows_is_tried_again() {
    let mut codes = [32, 5, 2, 32].into_iter();
    let result = with_retries(|| Err::<(), _>(io::Error::from_raw_os_error(codes.next().unwrap())));
    assert_eq!(
        result.unwrap_err().raw_os_error(),
        Some(if cfg!(windows) { 2 } else { 32 })
    );
}
