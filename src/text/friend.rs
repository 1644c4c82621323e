//! Playing a friend on another machine.

use std::io::ErrorKind;

use super::Text;
use crate::formats::move_list;
use crate::game::series::{Act, IllegalAct, Offer, Role};
use crate::game::{Game, How, Seats};
use crate::net::message::ProtocolError;
use crate::net::wire::{MAX_LINE_BYTES, MAX_LINES_PER_SECOND};
use crate::net::{NetError, Plan};
use crate::rules::Outcome;
use crate::session::remote::{Notice, Paused, Presence, Question, View};
use crate::store::{Problem, Tally};

phrases! {
    with_a_friend => "With a friend", "和朋友下";
    one_keyboard => "One keyboard", "共用一个键盘";
    host_a_game => "Host a game", "开一局等朋友";
    join_a_game => "Join a game", "加入朋友的对局";
    about_one_keyboard[copy = 'c'] => "Take turns here. In the game, {copy} gives a command to send, so you can also play by chat.", "在这里轮流下。对局中按 {copy} 可以得到一条命令，发给朋友就能通过聊天软件对弈。";
    about_hosting => "You pick the game, and send your friend one command.", "你来选玩法，再把一条命令发给朋友。";
    about_joining => "Type or paste the command that your friend sent.", "输入或粘贴朋友发来的命令。";
    about_continuing => "Your unfinished game goes on where it stopped.", "接着下没下完的那一局。";
    start_hosting => "Start", "开始";
    open_to_label => "Open to", "谁能连";
    open_to_network => "the network", "网络上的人";
    open_to_ssh => "ssh or a tunnel", "仅限 ssh 或隧道";
    must_be_reachable => "Your friend must be able to reach this machine: on one network, or over a VPN, ssh or a tunnel. The link is encrypted.", "朋友必须能连到这台电脑：在同一个网络里，或者通过 VPN、ssh 或隧道。连接是加密的。";
    send_this => "Send your friend this command:", "把这条命令发给朋友：";
    or_another_address => "If that address does not reach you:", "如果那个地址连不上，可以试试：";
    ssh_recipe(port: &str) => "Only this machine can connect. From elsewhere, your friend first runs:\nssh -fN -o ExitOnForwardFailure=yes -L {port}:127.0.0.1:{port} USER@HOST", "只有这台电脑自己能连。朋友在别处的话，要先运行：\nssh -fN -o ExitOnForwardFailure=yes -L {port}:127.0.0.1:{port} 用户名@这台电脑";
    waiting_for_friend => "Waiting for your friend", "等朋友加入";
    connecting(address: &str) => "Connecting to {address}", "正在连接 {address}";
    join_example => "For example: 192.168.1.5:4747 k7qa-3xw9", "例如：192.168.1.5:4747 k7qa-3xw9";
    not_an_invitation => "That needs an address and a code, such as 192.168.1.5:4747 k7qa-3xw9.", "需要一个地址和一个口令，例如 192.168.1.5:4747 k7qa-3xw9。";
    friend => "Friend", "朋友";
    friends_move => "Friend's move", "该朋友了";
    friend_won => "Friend wins", "朋友赢了";
    connected => "Connected", "已连接";
    not_connected => "Not connected", "未连接";
    not_connected_short => "Offline", "未连接";
    connected_short => "Online", "已连接";
    score_against_friend(wins: u32, draws: u32, losses: u32) => "You {wins}  Draws {draws}  Friend {losses}", "你 {wins}  平 {draws}  朋友 {losses}";
    friend_is_here => "Your friend is connected.", "朋友已连接。";
    friend_has_left => "Your friend has left.", "朋友已经离开了。";
    line_dropped => "Your friend is not connected.", "朋友没有连上。";
    game_kept_retrying => "The game is kept; trying again.", "对局已保留，正在重试。";
    game_kept_rejoin => "The game is kept. They can come back with:", "对局已保留。朋友可以用这条命令回来：";
    friend_played(cell: crate::rules::Cell) => "Your friend played {cell}.", "朋友下在 {cell}。";
    you_resigned => "You resigned.", "你认输了。";
    friend_resigned => "Your friend resigned.", "朋友认输了。";
    ask_resign => "Resign this game?", "这一局认输吗？";
    rematch => "Rematch", "再来一局";
    you_asked_back => "You asked to take your move back.", "你请求悔棋，等朋友答复。";
    asks_back => "Your friend asks to take a move back.", "朋友想悔一步棋。";
    answer_by_key[yes = 'y', no = 'n'] => "Press {yes} to accept or {no} to decline.", "按 {yes} 同意，按 {no} 拒绝。";

    friend_accepted => "Your friend accepted: your move is taken back.", "朋友同意了，已经悔棋。";
    friend_declined => "Your friend declined.", "朋友不同意。";
    you_asked_rematch => "You asked for a rematch.", "你想再来一局，等朋友答复。";
    asks_rematch => "Your friend wants a rematch.", "朋友想再来一局。";
    plain_after_game => "Type rematch, review or quit.", "请输入 再来、复盘 或 退出。";
    wait_for_friend => "Wait for your friend's move.", "请等朋友落子。";
    already_asked => "You have already asked.", "你已经问过了。";
    answer_first => "Answer your friend first.", "请先答复朋友。";
    not_asked => "Your friend has asked nothing.", "朋友没有提出请求。";
    not_over_yet => "Finish this game first, or resign.", "请先下完这一局，或者认输。";
    series_too_long => "This series is at its limit of moves. Host a new one.", "这一连串对局的步数到上限了，请重新开一局。";
    no_friend => "Your friend is not here.", "朋友不在。";
    coach_is_silent => "The coach is silent until the game ends.", "下完这一局之前，教练不会说话。";
    not_with_a_friend => "That is not for a game with a friend. Type help.", "和朋友下棋时不能用这个。请输入 帮助。";
    copied => "Copied, if this terminal allows it.", "如果终端允许，已经复制好了。";
    chat_command => "Send this; your friend moves and sends one back:", "把这条命令发给朋友，朋友下一步之后再发回来：";
    position_command => "This command opens this position:", "这条命令可以打开这个局面：";
    chat_has_no_clock => "The command carries no clock.", "这条命令不带计时。";
    key_resign => "resign", "认输";
    key_take_back => "take back", "悔棋";
    key_accept => "accept", "同意";
    key_decline => "decline", "拒绝";
    key_copy => "copy", "复制";
    key_chat => "send", "发送";
    key_join => "join", "加入";
    help_resign => "Resign, after asking", "认输（会先询问）";
    help_take_back => "Ask your friend to let you take a move back", "请求朋友同意悔棋";
    help_accept => "Say yes to the open question", "同意当前的请求";
    help_decline => "Say no to it", "拒绝当前的请求";
    help_copy_invitation => "Copy the command for your friend", "复制发给朋友的命令";
    help_chat => "Show and copy a command for this position, to play by chat", "显示并复制这个局面的命令，用来通过聊天软件对弈";
    help_leave => "Leave; an unfinished game is kept, to continue from the menu", "离开；没下完的对局会保留，可以在菜单里继续";
    port_in_use(port: u16) => "Port {port} is in use. Close the other game or program, or choose another with --port; --port 0 takes any free one.", "端口 {port} 被占用了。请关掉占用它的对局或程序，或者用 --port 换一个；--port 0 会自动选一个空闲的。";
    port_forbidden(port: u16) => "Listening on port {port} is not permitted. Choose one above 1023 with --port.", "没有权限使用端口 {port}。请用 --port 选一个大于 1023 的。";
    not_own_address(address: std::net::IpAddr) => "{address} is not an address of this machine. Give one that is with --bind; 0.0.0.0 means every IPv4 address.", "{address} 不是这台电脑的地址。请用 --bind 指定一个；0.0.0.0 表示全部 IPv4 地址。";
    network_error(cause: &str) => "The network cannot be used: {cause}.", "无法使用网络：{cause}。";
    unknown_name(address: &str) => "The name in {address} is unknown. Check its spelling, or use the numbers that the host's screen shows.", "找不到 {address} 里的主机名。请检查拼写，或者改用对方屏幕上显示的数字地址。";
    call_refused(address: &str) => "{address} refused the connection: no game is hosted there. Check the address and the port, and that your friend is hosting.", "{address} 拒绝了连接：那里没有人开局。请检查地址和端口，并确认朋友已经开了一局。";
    unreachable(address: &str) => "{address} is unreachable. Be on one network with your friend, or use a VPN or ssh -L, and check their firewall.", "连不到 {address}。请和朋友连同一个网络，或者使用 VPN 或 ssh -L，并检查对方的防火墙。";
    no_game_there(address: &str) => "No game of noughts answered at {address}. Check the port, and that your friend is hosting.", "{address} 上没有 noughts 的对局应答。请检查端口，并确认朋友已经开了一局。";
    wrong_code => "Wrong code. Check it against the host's screen: a new game has a new code.", "口令不对。请对照对方的屏幕检查：新开的对局会换新的口令。";
    game_is_full => "The game is full: it has two players already.", "这一局已经满了：已经有两个人在下。";
    host_is_busy => "The host has too many callers.", "同时连接对方的人太多了。";
    you_must_upgrade => "Your friend's noughts is newer: you must upgrade this copy.", "朋友的 noughts 更新：你需要升级。";
    friend_must_upgrade => "Your friend's noughts is older: your friend must upgrade.", "朋友的 noughts 太旧了：需要朋友升级。";
    closed_by_us(what: &str) => "The connection was closed: the other side sent {what}.", "连接已关闭：对方发来了{what}。";
    closed_by_them(what: &str) => "The other side closed the connection, saying that it was sent {what}.", "对方关闭了连接，说是收到了{what}。";
    line_too_long(bytes: usize) => "a line of more than {bytes} bytes", "超过 {bytes} 字节的一行";
    lines_too_fast(lines: usize) => "more than {lines} lines in a second", "每秒超过 {lines} 行的内容";
    line_malformed => "a line that is not in the protocol", "不符合协议的内容";
    line_illegal => "a move or a request that the rules do not allow", "规则不允许的走法或请求";
    continue_hosting(game: &str) => "Host again: {game}", "继续我开的：{game}";
    continue_joined(game: &str) => "Rejoin: {game}", "回到朋友的：{game}";
    continue_with_friend => "Continue with friend", "继续和朋友下";
    paused_game(game: &str, command: &str) => "A game with a friend is paused: {game}. To go on, run: {command}", "有一局和朋友的棋没下完：{game}。要接着下，请运行：{command}";
    ask_end_paused => "End your paused game with a friend, and host a new one?", "结束和朋友没下完的那一局，重新开一局吗？";
    ask_end_series => "Leave your friend? The score is not kept.", "要离开朋友吗？比分不会保留。";
    bell_label => "Friend's bell", "朋友提示音";
    behind_for_host => "Your files were an old copy, which lacks moves that your friend has seen. Play goes on from here; the longer game is under your friend's Past games.", "你的文件是旧的，少了朋友见过的几步。现在从这里接着下；较长的那一份留在朋友的历史对局里。";
    behind_for_guest => "Your friend's files were an old copy, which lacks moves that you have seen. Play goes on from here; the longer game is under Past games.", "朋友的文件是旧的，少了你见过的几步。现在从这里接着下；较长的那一份留在历史对局里。";
    diverged_for_host => "Your files lack a result that your friend has seen, so this game cannot go on. Nothing is deleted. Put back your newer files, or run: noughts host --new", "你的文件里少了朋友见过的一个结果，所以这一局不能接着下。什么都没有删除。请恢复较新的文件，或者运行：noughts host --new";
    diverged_for_guest => "Your friend's files lack a result that you have seen, so this game cannot go on. Nothing is deleted. Join again once your friend has put back newer files, or hosts a new game.", "朋友的文件里少了你见过的一个结果，所以这一局不能接着下。什么都没有删除。等朋友恢复较新的文件或者重新开一局之后，再加入。";
    another_game_there => "Another game is hosted at that address now.", "那个地址上现在开的是另一局。";
    garbled => "Something on the way changed what was sent, so the connection was closed.", "内容在途中被改动了，所以连接已关闭。";
    asks_for_seat => "Another machine has the code, and asks for your friend's seat. Is it your friend?", "另一台电脑有口令，想坐朋友的位子。是你的朋友吗？";
    knocking => "This game was begun from another machine. The host is being asked to let you in.", "这一局是在另一台电脑上开始下的。正在问对方是否让你加入。";
    not_let_in => "The host did not let this machine in.", "对方没有让这台电脑加入。";
    question_changed => "The question has changed, so that answer was not sent.", "问题已经变了，所以你的答复没有发出。";
    knock_ended => "The other machine has gone, and did not get the seat.", "那台电脑已经走了，没有坐上位子。";
    another_version_there => "Whatever answers at that address has another version of noughts. If it is your friend, the older of you must upgrade.", "那个地址上应答的是另一个版本的 noughts。如果那是你的朋友，版本较旧的一方需要升级。";
    friend_cannot_save => "Your friend's machine cannot save the game; its disk may be full.", "朋友的电脑无法保存这一局，可能是磁盘满了。";
    game_waits => "The game waits, with any clocks stopped, and goes on by itself once it can be saved.", "对局和计时都已暂停，能保存之后会自动继续。";
    saved_again => "The game can be saved again.", "现在又能保存了。";
    not_until_saved => "Nothing can be played until the game is saved.", "对局保存之前，不能继续下。";
    not_met_yet => "You can play once your friend has connected.", "等朋友连上之后，你才能下。";
    game_not_ended => "The game has not been ended.", "这一局没有结束。";
    result_unseen => "Your friend may not have seen this result, and would then be left with an unfinished game. Wait, or quit and host it again later. To end it all the same, type end again.", "朋友可能还没有看到这个结果，那样的话那边会留下一局没下完的棋。可以继续等，或者先退出，以后再开。如果仍要结束，请再输入一次 结束。";
    ask_drop_result => "Your friend may not have seen this result, and then never will. End it?", "朋友可能还没有看到这个结果，结束之后就看不到了。要结束吗？";
    result_is_owed => "Your last game is still paused, because your friend may not have seen its result. To deliver it, choose it under With a friend on the menu, or run noughts host while no later game is paused.", "上一局仍然保留着，因为朋友可能还没有看到结果。在菜单的“和朋友下”里继续那一局，或者在没有更新的对局暂停时运行 noughts host，朋友就能收到。";
    move_unsaved(cell: crate::rules::Cell) => "Your move {cell} does not count yet, and may be lost if you quit.", "你的 {cell} 还没有生效，现在退出可能会丢失。";
    act_unsaved(act: &str) => "Your {act} does not count yet, and may be lost if you quit.", "你的{act}还没有生效，现在退出可能会丢失。";
    not_played_yet => "Not played yet", "还没生效";
    waiting_mark => "waiting", "待发";
    move_waits(cell: crate::rules::Cell) => "Your move {cell} is kept, and counts once it reaches your friend.", "你的 {cell} 已保留，送到朋友那里才算数。";
    act_waits(act: &str) => "Your {act} is kept, and counts once it reaches your friend.", "你的{act}已保留，送到朋友那里才算数。";
    still_waiting => "Wait: the last thing that you did has not reached your friend yet.", "请稍等：你的上一个操作还没送到朋友那里。";
    move_not_played(cell: crate::rules::Cell) => "Your move {cell} was not played: the game had changed before it arrived.", "你的 {cell} 没有生效：送到之前对局已经变了。";
    act_not_played(act: &str) => "Your {act} did not count: the game had changed before it arrived.", "你的{act}没有生效：送到之前对局已经变了。";
    a_resignation => "resignation", "认输";
    an_answer => "answer", "答复";
    a_choice => "choice", "选择";
    a_request => "request", "请求";
    game_ended => "The game is under Past games, as it stands.", "这一局已照现在的样子存入历史对局。";
    ask_end_game => "Stop waiting? The game goes to Past games as it stands.", "不再等朋友了吗？这一局会照现在的样子存入历史对局。";
    key_end => "end", "结束";
    help_end => "Stop waiting, after asking; nobody wins by that", "不再等朋友（会先询问）；这样不分胜负";
    plain_after_friend => "Type review or quit.", "请输入 复盘 或 退出。";
    cannot_end => "Your friend is here. Finish the game, or resign.", "朋友还在。请下完这一局，或者认输。";
    you_offered_draw => "You offered a draw.", "你提议和棋，等朋友答复。";
    offers_draw => "Your friend offers a draw.", "朋友提议和棋。";
    draw_agreed => "You agreed to a draw.", "双方同意和棋。";
    you_claimed => "Your friend was gone, and you claimed the win.", "朋友离开太久，判你获胜。";
    friend_claimed => "You were gone for over a minute, and your friend claimed the win.", "你离开超过一分钟，判朋友获胜。";
    clocks_wait => "The clocks start when you have both played.", "双方各下一步之后开始计时。";
    tunnel_recipe(port: &str) => "Your tunnel must lead to port {port} on this machine. The link is encrypted, so its server can read nothing.", "隧道要通到这台电脑的 {port} 端口。连接是加密的，隧道服务器看不到内容。";
    tunnel_prompt(typed: &str) => "The tunnel's address: {typed}", "隧道的地址：{typed}";
    not_an_address => "That needs a name and a port, such as tunnel.example:41234.", "需要主机名和端口，例如 tunnel.example:41234。";
    key_draw => "draw", "求和";
    key_tunnel => "tunnel", "隧道";
    help_draw => "Offer a draw", "提议和棋";
    help_tunnel => "Put a tunnel's address in the command", "在命令里改用隧道的地址";
    plain_only_with_a_friend => "That is for a game with a friend on another machine.", "这个只在和另一台电脑上的朋友下棋时能用。";
}

/// More would only confuse.
const OTHER_ADDRESSES: usize = 3;

impl Text {
    pub fn net_error(self, error: NetError, plan: &Plan) -> String {
        let address = match plan {
            Plan::Join(invitation) => invitation.address(),
            Plan::Host(_) => "",
        };
        match error {
            NetError::CannotListen(wanted, ErrorKind::AddrInUse) => self.port_in_use(wanted.port()),
            NetError::CannotListen(wanted, ErrorKind::PermissionDenied) => {
                self.port_forbidden(wanted.port())
            }
            NetError::CannotListen(wanted, ErrorKind::AddrNotAvailable) => {
                self.not_own_address(wanted.ip())
            }
            NetError::CannotListen(_, kind) | NetError::System(kind) => {
                self.network_error(&self.system_error(kind))
            }
            NetError::UnknownName => self.unknown_name(address),
            NetError::Refused => self.call_refused(address),
            NetError::Unreachable => self.unreachable(address),
            NetError::NoGame => self.no_game_there(address),
            NetError::WrongCode => self.wrong_code().into(),
            NetError::Full => self.game_is_full().into(),
            NetError::NotLetIn => self.not_let_in().into(),
            NetError::Diverged if plan.role() == Role::Host => self.diverged_for_host().into(),
            NetError::Diverged => self.diverged_for_guest().into(),
            NetError::CannotSave => {
                self.sentences([self.friend_cannot_save(), self.game_waits()].map(String::from))
            }
            NetError::Garbled => self.garbled().into(),
            NetError::Busy => self.host_is_busy().into(),
            NetError::MustUpgrade(role) if role == plan.role() => self.you_must_upgrade().into(),
            NetError::MustUpgrade(_) => self.friend_must_upgrade().into(),
            NetError::Dropped => self.line_dropped().into(),
            NetError::Protocol(violation) => self.violation(violation, Self::closed_by_us),
            NetError::PeerReported(violation) => self.violation(violation, Self::closed_by_them),
        }
    }

    fn violation(self, violation: ProtocolError, sentence: fn(Self, &str) -> String) -> String {
        match violation {
            ProtocolError::TooLong => sentence(self, &self.line_too_long(MAX_LINE_BYTES)),
            ProtocolError::TooFast => sentence(self, &self.lines_too_fast(MAX_LINES_PER_SECOND)),
            ProtocolError::Malformed => sentence(self, self.line_malformed()),
            ProtocolError::Illegal => sentence(self, self.line_illegal()),
        }
    }

    pub fn illegal_act(self, illegal: IllegalAct) -> String {
        match illegal {
            IllegalAct::Illegal(error) => return self.move_error(error),
            IllegalAct::OutOfTurn => self.wait_for_friend(),
            IllegalAct::NothingToTakeBack => self.nothing_to_undo(),
            IllegalAct::AlreadyAsked => self.already_asked(),
            IllegalAct::Unanswered => self.answer_first(),
            IllegalAct::NotAsked => self.not_asked(),
            IllegalAct::NotOver => self.not_over_yet(),
            IllegalAct::TooLong => self.series_too_long(),
            IllegalAct::QuestionChanged => self.question_changed(),
            IllegalAct::StillWaiting => self.still_waiting(),
            IllegalAct::Unsaved => self.not_until_saved(),
            IllegalAct::NotMetYet => self.not_met_yet(),
            IllegalAct::FriendIsHere => self.cannot_end(),
            IllegalAct::ResultUnseen => self.result_unseen(),
            IllegalAct::CoachIsSilent => self.coach_is_silent(),
            IllegalAct::NoFriend => self.no_friend(),
            IllegalAct::NoSuchChoice => self.no_such_choice(),
        }
        .into()
    }

    /// What a host reads under the first of its commands.
    pub fn reaching_the_host(self, view: &View) -> Vec<String> {
        let Some((first, others)) = view.routes.split_first() else {
            return Vec::new();
        };
        if view.via.is_some() {
            return vec![self.tunnel_recipe(first.port())];
        }
        let mut passages = Vec::new();
        if !others.is_empty() {
            let commands = others
                .iter()
                .take(OTHER_ADDRESSES)
                .map(|other| format!("\n{other}"));
            passages.push(self.or_another_address().to_owned() + &commands.collect::<String>());
        }
        if first.is_local() {
            passages.push(self.ssh_recipe(first.port()));
        }
        passages.push(self.must_be_reachable().into());
        passages
    }

    /// Why the friend is not connected, and what comes next. A command has a line of its own.
    pub fn absence(self, view: &View) -> Vec<String> {
        if let Some(problem) = view.save_failure() {
            return vec![self.waits_for_own_disk(problem)];
        }
        let cause = match view.presence {
            Presence::Here => return Vec::new(),
            Presence::Left => return vec![self.friend_has_left().into()],
            Presence::Knocking => return vec![self.knocking().into()],
            Presence::Failed(error)
            | Presence::Away(error @ (NetError::Diverged | NetError::CannotSave)) => {
                return vec![self.net_error(error, &view.plan)];
            }
            Presence::Awaited | Presence::Away(NetError::Refused | NetError::NoGame) => {
                self.line_dropped().into()
            }
            Presence::Away(NetError::WrongCode) => self.another_game_there().into(),
            Presence::Away(NetError::MustUpgrade(_)) => self.another_version_there().into(),
            Presence::Away(error) => self.net_error(error, &view.plan),
        };
        match view.invitation() {
            Some(invitation) => vec![
                self.sentences([cause, self.game_kept_rejoin().into()]),
                invitation.to_string(),
            ],
            None => vec![self.sentences([cause, self.game_kept_retrying().into()])],
        }
    }

    pub fn waits_for_own_disk(self, problem: &Problem) -> String {
        self.sentences([self.problem_alone(problem), self.game_waits().into()])
    }

    pub fn not_ended(self, problem: &Problem) -> String {
        self.sentences([self.problem_alone(problem), self.game_not_ended().into()])
    }

    pub fn notice(self, notice: Notice) -> String {
        match notice {
            Notice::WasBehind => self.behind_for_host().into(),
            Notice::HostWasBehind(waiting) => {
                let unplayed = waiting.map(|act| self.not_played(act));
                self.sentences([self.behind_for_guest().into()].into_iter().chain(unplayed))
            }
            Notice::NotPlayed(act) => self.not_played(act),
        }
    }

    fn not_played(self, act: Act) -> String {
        match act {
            Act::Move(cell) => self.move_not_played(cell),
            act => self.act_not_played(self.kind_of_act(act)),
        }
    }

    fn kind_of_act(self, act: Act) -> &'static str {
        match act {
            Act::Resign => self.a_resignation(),
            Act::Agree(_) | Act::Accept | Act::Decline => self.an_answer(),
            Act::Decide(_) => self.a_choice(),
            _ => self.a_request(),
        }
    }

    pub(super) fn waiting_act(self, act: Act, is_saved: bool) -> String {
        match (act, is_saved) {
            (Act::Move(cell), true) => self.move_waits(cell),
            (Act::Move(cell), false) => self.move_unsaved(cell),
            (act, true) => self.act_waits(self.kind_of_act(act)),
            (act, false) => self.act_unsaved(self.kind_of_act(act)),
        }
    }

    /// One of `all` the paused series. Its code tells it from any other of the same game.
    pub fn resuming(self, paused: &Paused, all: &[Paused]) -> String {
        let mut game = self.game_name(paused.kind);
        let is_alike =
            |other: &&Paused| (other.kind, other.plan.role()) == (paused.kind, paused.plan.role());
        if all.iter().filter(is_alike).count() > 1
            && let Some(code) = paused.plan.code()
        {
            game += &format!(" ({})", super::excerpt(code));
        }
        match paused.plan {
            Plan::Host(_) => self.continue_hosting(&game),
            Plan::Join(_) => self.continue_joined(&game),
        }
    }

    pub fn command_to_resume(self, paused: &Paused) -> String {
        let command = match &paused.plan {
            Plan::Host(_) => "noughts host".into(),
            Plan::Join(invitation) => invitation.to_string(),
        };
        self.paused_game(&self.game_name(paused.kind), &command)
    }

    pub(super) fn friends_question(self, question: Question) -> String {
        let words = match question {
            Question::Seat(_) => self.asks_for_seat(),
            Question::Offer(Offer::Draw) => self.offers_draw(),
            Question::Offer(Offer::TakeBack) => self.asks_back(),
        };
        self.sentences([
            words.into(),
            self.key_or_word(Self::answer_by_key, Self::plain_confirm),
        ])
    }

    pub(super) fn own_request(self, request: Act) -> &'static str {
        match request {
            Act::Offer(Offer::Draw) => self.you_offered_draw(),
            Act::Offer(Offer::TakeBack) => self.you_asked_back(),
            _ => self.you_asked_rematch(),
        }
    }

    /// A move, an answer, or the adding of two marks in swap2.
    pub(super) fn act_of_friend(self, act: Act) -> String {
        match act {
            Act::Move(cell) => self.friend_played(cell),
            Act::Decline => self.friend_declined().into(),
            Act::Decide(_) => self.other_adds_two().into(),
            _ => self.friend_accepted().into(),
        }
    }

    pub fn sharing(self, game: &Game) -> Vec<String> {
        let Some(command) = move_list::command(game) else {
            return vec![match game.stage() {
                Some(_) => self.choice_is_due().into(),
                None => self.has_no_move_string(),
            }];
        };
        let purpose = match game.seats {
            Seats::Computer { .. } => self.position_command(),
            Seats::TwoPlayers | Seats::Friend { .. } => self.chat_command(),
        };
        let clock = game.clock.map(|_| self.chat_has_no_clock());
        let sentences = [clock, Some(purpose)].into_iter().flatten();
        vec![self.sentences(sentences.map(String::from)), command]
    }

    pub(super) fn ending_with_friend(self, game: &Game) -> String {
        let is_drawn = game.outcome() == Some(Outcome::Draw);
        let words = match (
            game.ending().map(|ending| ending.how),
            game.is_won_by_a_person(),
        ) {
            (Some(How::Declared), _) if is_drawn => self.draw_agreed(),
            (Some(How::Declared), true) => self.you_claimed(),
            (Some(How::Declared), false) => self.friend_claimed(),
            (Some(How::Resignation), true) => self.friend_resigned(),
            (Some(How::Resignation), false) => self.you_resigned(),
            _ => return self.how_it_ended(game).unwrap_or_default(),
        };
        words.into()
    }

    pub fn score_with_friend(self, view: &View) -> String {
        let Tally {
            wins,
            draws,
            losses,
        } = view.score();
        self.score_against_friend(wins, draws, losses)
    }
}
