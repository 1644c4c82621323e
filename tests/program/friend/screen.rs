//! The same on the full screen.

use super::HOST;
use crate::pty::Pty;

fn command_on(host: &mut Pty) -> String {
    let screen = host
        .sees("Send your friend")
        .sees("ExitOnForwardFailure=yes")
        .screen()
        .contents();
    screen
        .lines()
        .map(str::trim)
        .find(|row| row.starts_with("noughts join 127.0.0.1:"))
        .unwrap()
        .into()
}

#[test]
fn two_friends_play_from_the_menus_each_in_their_own_language() {
    let mut host = Pty::run("");
    host.sees("With a friend")
        .send("jjjj\rj\rjjjjl")
        .sees("ssh or a tunnel")
        .send("kkkk\r");
    let command = command_on(&mut host);
    host.send("c").sees("Copied");
    assert!(String::from_utf8_lossy(&host.output).contains("\x1b]52;c;bm91Z2h0cyBqb2lu"));

    let mut guest = Pty::run("--lang zh");
    guest.sees("和朋友下").send("jjjj\rjj\r").sees("粘贴");
    guest
        .send(format!("\x1b[200~run `{command}`\n\x1b[201~\r"))
        .sees("已连接")
        .sees("该朋友了");
    host.sees("Connected").sees("Your move").send("1");
    assert!(host.output.split(|&byte| byte == 7).count() > 1);
    guest.sees("该你了").send("5");
    host.sees("played b2")
        .send("t")
        .sees("coach is silent")
        .send("u");
    guest.sees("想悔一步棋").send("y");
    host.sees("accepted").send("9");
    guest.sees("下在 c3").send("x").sees("认输吗").send("y");
    host.sees("You win")
        .sees("You 1  Draws 0  Friend 0")
        .send("w")
        .sees("Review");
    guest.sees("你认输了").send("jk\r");
    host.sees("wants a rematch")
        .send("\x1b")
        .sees("Rematch")
        .send("jk\r")
        .sees("You are O");
    guest.sees("你是 X").send("5");

    host.sees("played b2");
    guest.send("\x1b").sees("开始游戏");
    host.sees("Not connected").sees(&command).send("1");
    guest
        .sees("继续和朋友下")
        .send("\r")
        .sees("下在 a1")
        .sees("你 0  平 0  朋友 1");
    assert!(host.sees("Connected").send("q").exit().success() && host.is_given_back());
    guest.sees("未连接");
}

#[test]
fn a_refusal_gives_the_terminal_back_and_is_exit_code_1() {
    let mut host = Pty::run(HOST);
    let command = command_on(&mut host);
    let mut guest = Pty::run(&format!("{}2", command.trim_start_matches("noughts ")));
    assert_eq!(guest.exit().code(), Some(1));
    assert!(guest.sees("Wrong code").is_given_back());
}
