//! Power cuts, and folders in which nothing can be locked.

use super::*;
use crate::store::disk::STEPS;
use crate::store::lock::{LOCKS_FAIL, Lock};

#[test]
fn a_finished_game_is_durable_in_its_new_folder_before_the_old_file_goes() {
    let home = TempDir::new().unwrap();
    let mut store = store(&home);
    save(&mut store, game("a1 b1"));
    STEPS.take();
    save(&mut store, game(WON));
    let steps = STEPS.take().into_iter().map(|(step, path)| {
        let mut parts = path.strip_prefix(home.path()).unwrap().iter();
        let first = parts.next().unwrap().to_string_lossy();
        format!("{step} {first}{}", parts.next().map_or("", |_| "/GAME"))
    });
    assert_eq!(
        Vec::from_iter(steps),
        [
            "sync playing/GAME",
            "sync games",
            "sync games/GAME",
            "sync stats.json",
            "remove playing/GAME"
        ]
    );
}

#[test]
fn without_locks_two_copies_that_go_on_with_one_game_both_keep_their_moves() {
    LOCKS_FAIL.set(true);
    for (ours, theirs) in [
        ("a1 b1 a2 b2", "a1 b1 c3 b2"),
        (WON, LOST),
        (WON, "a1 b1 c3 b2"),
    ] {
        let home = TempDir::new().unwrap();
        let (mut first, mut second) = (store(&home), store(&home));
        save(&mut first, game("a1 b1"));
        assert_eq!(second.open().games.pop(), Some(game("a1 b1")));
        save(&mut first, game(ours));
        save(&mut second, game(theirs));
        let files = ["playing", "games"].map(|folder| fs::read_dir(home.path().join(folder)));
        let texts = files.into_iter().flatten().flatten();
        let mut kept: Vec<String> = texts
            .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
            .collect();
        kept.retain(|text| !text.is_empty());
        let mut expected = [ours, theirs].map(|moves| record::write(&game(moves)));
        kept.sort();
        expected.sort();
        assert_eq!(kept, expected);
    }
}

#[test]
fn without_locks_copies_still_take_turns_at_a_shared_file() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("count.json");
    fs::write(&path, "0").unwrap();
    let add = || {
        LOCKS_FAIL.set(true);
        for _ in 0..50 {
            let _lock = Lock::take(&path).unwrap();
            let count: u32 = fs::read_to_string(&path).unwrap().parse().unwrap();
            std::thread::yield_now();
            fs::write(&path, (count + 1).to_string()).unwrap();
        }
    };
    std::thread::scope(|scope| drop([(); 4].map(|()| scope.spawn(add))));
    assert_eq!(fs::read_to_string(&path).unwrap(), "200");
}

#[test]
fn without_locks_two_copies_never_append_to_one_series() {
    use crate::formats::journal;
    LOCKS_FAIL.set(true);
    let home = TempDir::new().unwrap();
    let series = |acts: &str| {
        let head = "noughts series 3\nrole: host\naddress: 127.0.0.1:4747\ncode: k7qa3xw9\ngame: x standard 3x3 3";
        journal::read(&format!("{head}\n{acts}")).unwrap()
    };
    let (contact, start) = series("host: b2\n");
    let mut copies = [(); 2].map(|()| Journals::new(Some(home.path().into()), start.role()));
    copies[0].save(&contact, &start).unwrap();
    assert!(copies[1].open(|mut idle| idle.pop()).is_some());
    let played = ["a1", "c3"].map(|cell| series(&format!("host: b2\nguest: {cell}\n")).1);
    for (copy, series) in copies.iter_mut().zip(&played) {
        copy.save(&contact, series).unwrap();
    }
    drop(copies);
    let mut stored = Vec::new();
    Journals::new(Some(home.path().into()), played[0].role()).open(|idle| {
        stored.extend(idle.into_iter().map(|journal| journal.series));
        None
    });
    assert!(stored.len() == 2 && played.iter().all(|own| stored.contains(own)));
    assert_eq!(store(&home).open().series.len(), 2);
}
