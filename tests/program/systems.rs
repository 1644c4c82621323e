//! What must be the same on every system. The expected values are those of x86-64 Linux, and change
//! only with the engine. The daily puzzle has such a test beside its code.

use crate::pipes::run;

#[test]
fn a_search_of_fixed_size_finds_the_same_line() {
    let search = |rule: u8| {
        let input = format!(
            "START 15\nINFO rule {rule}\nINFO timeout_turn 600000\nINFO max_node 60000\nBOARD\n7,7,1\n8,8,2\n6,8,1\n8,6,2\nDONE\n"
        );
        run("gomocup --threads 1", input)
            .out
            .lines()
            .nth(1)
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        [0, 4].map(search),
        [
            "MESSAGE depth 15 score 0.777 line 8,9 6,9 9,7 6,7 7,6 10,7 10,9 9,9 11,10 11,8 10,10 9,6 8,5 7,8 8,7 9,8",
            "MESSAGE depth 13 score 0.639 line 8,9 6,9 9,7 6,7 7,6 10,7 5,7 4,6 5,10 7,10 7,5 7,8 4,8 6,6 4,10 5,9"
        ]
    );
}

#[test]
fn a_seed_gives_the_same_game() {
    let game = |options: &str| {
        let mut moves = String::new();
        for _ in 0..8 {
            moves += run(&format!("move {options} --seed 7 {moves}"), "")
                .out
                .trim();
        }
        moves
    };
    let games = [
        "--level easy",
        "--size 15 --strength 7",
        "--variant ultimate --strength 8",
    ];
    assert_eq!(
        games.map(game),
        ["a1b1c1a2b2c2a3", "h8g7i6i8g9i7h7f9", "e5d4a1c2i5h6e9d8"]
    );
}
