use std::io::{BufRead, BufReader, Write};

use noughts::rules::{Cell, Position, Ruleset};

use crate::pipes::{PROGRAM, command, finish, run};

fn replies(script: &str) -> Vec<String> {
    let run = run(
        "gomocup --threads 1",
        format!("INFO timeout_turn 0\r\n{}", script.replace('|', "\r\n")),
    );
    assert_eq!(run.code, Some(0));
    run.out
        .lines()
        .filter(|line| is_a_reply(line))
        .map(String::from)
        .collect()
}

fn is_a_reply(line: &str) -> bool {
    !line.starts_with("MESSAGE")
}

#[test]
fn a_message_gives_the_depth_the_score_and_the_line() {
    let said = run("gomocup", "INFO timeout_turn 99999999\nSTART 15\nBOARD\n5,7,1\n6,7,1\n7,7,1\n0,0,2\n0,14,2\n14,0,2\nDONE\n").out;
    let lines: Vec<&str> = said.lines().collect();
    assert!(
        lines[1].starts_with(&format!("MESSAGE depth 3 score 1.000 line {} ", lines[2])),
        "{said}"
    );
}

#[test]
fn points_are_x_along_the_width_from_zero_and_stones_come_in_any_order() {
    let board = "BOARD|0,0,2|16,5,1|17,5,1|0,1,2|0,2,2|18,5,1|19,5,1|0,3,2|DONE";
    assert_eq!(
        replies(&format!(
            "RECTSTART 20,6|{board}|TAKEBACK 15,5|TAKEBACK 15,5|RESTART"
        )),
        ["OK", "15,5", "OK", "ERROR that point is empty", "OK"]
    );
}

#[test]
fn under_exactly_five_it_blocks_instead_of_making_six() {
    let board = "BOARD|0,7,1|1,7,1|2,7,1|4,7,1|5,7,1|14,0,2|14,1,2|14,2,2|14,3,2|9,12,2|DONE";
    assert_eq!(
        replies(&format!("START 15|{board}|INFO rule 1|{board}")),
        ["OK", "3,7", "14,4"]
    );
}

#[test]
fn it_refuses_what_it_lacks_and_survives_what_it_cannot_read() {
    let script = "BEGIN|START 99|START x|START 20|INFO rule 4|BEGIN|INFO rule 0|INFO who knows|INFO time_left soon|BEGIN||dance|TURN 20,0|TURN -1|BOARD|1,1,7|DONE|BOARD|1,1,1|DONE|begin|ABOUT";
    let kinds: Vec<String> = replies(script)
        .iter()
        .map(|reply| reply.split([' ', '=']).next().unwrap().into())
        .collect();
    assert_eq!(
        kinds.join(" "),
        "ERROR ERROR ERROR OK ERROR ERROR UNKNOWN ERROR ERROR ERROR ERROR 10,10 name"
    );
}

#[test]
fn nothing_is_answered_after_the_end() {
    assert_eq!(replies("END|ABOUT"), [""; 0]);
}

#[test]
fn a_think_ends_with_a_move_when_hurried_and_with_none_at_the_end() {
    let home = tempfile::tempdir().unwrap();
    let mut child = command(home.path(), "gomocup").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| is_a_reply(line));
    let mut send = |script: &str| input.write_all(script.as_bytes()).unwrap();
    send("START 20\nINFO timeout_turn 99999999\nTURN 9,9\n");
    assert_eq!(lines.next().unwrap(), "OK");
    send("INFO timeout_turn 0\n");
    assert!(lines.next().unwrap().contains(','));
    send("INFO timeout_turn 99999999\nABOUT\nTURN 2,2\n");
    assert!(lines.next().unwrap().starts_with("name"));
    send("END\n");
    assert_eq!(lines.next(), None);
    assert!(child.wait().unwrap().success());
}

#[test]
fn no_stone_is_lost_to_a_bad_term() {
    let is_move = |reply: &String| reply.contains(',') && !reply.contains(' ');
    let fraction = replies("START 15|INFO timeout_turn 1.5|TURN 7,7|TAKEBACK 7,7");
    assert!(is_move(&fraction[1]) && fraction[2] == "OK", "{fraction:?}");
    for again in ["BEGIN", "TURN 7,7"] {
        let word = replies(&format!(
            "START 15|INFO time_left soon|TURN 7,7|{again}|TAKEBACK 7,7"
        ));
        assert!(
            word[1].starts_with("ERROR") && is_move(&word[2]) && word[3] == "OK",
            "{word:?}"
        );
    }
}

#[test]
fn under_a_pbrain_name_it_needs_no_arguments() {
    // Beside the program, since a hard link cannot leave its file system.
    let folder = tempfile::tempdir_in(std::path::Path::new(PROGRAM).parent().unwrap()).unwrap();
    let brain = folder.path().join("PBRAIN-NOUGHTS.EXE");
    std::fs::hard_link(PROGRAM, &brain).unwrap();
    let mut command = std::process::Command::new(brain);
    command
        .stdin(std::process::Stdio::piped())
        .stdout(std::process::Stdio::piped());
    assert_eq!(finish(command, b"START 20\r\n").out, "OK\n");
}

#[test]
fn two_engines_play_a_legal_game_to_its_end() {
    let home = tempfile::tempdir().unwrap();
    let mut engines = [1, 2].map(|threads| {
        let mut child = command(home.path(), "gomocup").spawn().unwrap();
        write!(
            child.stdin.as_mut().unwrap(),
            "INFO timeout_turn 25\r\nINFO max_memory 9000000\r\nINFO thread_num {threads}\r\nSTART 10\r\n"
        )
        .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().filter(|line| is_a_reply(line.as_ref().unwrap()));
        assert_eq!(lines.next().unwrap().unwrap(), "OK");
        (child, lines)
    });
    let mut position = Position::new(Ruleset::new(10, 10, 5).unwrap());
    let mut request = "BEGIN".to_owned();
    while position.outcome().is_none() {
        let (child, lines) = &mut engines[position.to_move() as usize];
        write!(child.stdin.as_mut().unwrap(), "{request}\r\n").unwrap();
        let reply = lines.next().unwrap().unwrap();
        let (x, y) = reply.split_once(',').unwrap();
        position
            .play(Cell::new(y.parse().unwrap(), x.parse().unwrap()).unwrap())
            .unwrap();
        request = format!("TURN {reply}");
    }
    for (mut child, _) in engines {
        assert!(child.wait().unwrap().success());
    }
}
