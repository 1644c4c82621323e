//! Playing a friend on another machine.

use std::io::ErrorKind;

use super::{Controls, Text};
use crate::formats::move_list;
use crate::game::series::{Act, Comparison, IllegalAct, Role, Series};
use crate::game::swap2::Decision;
use crate::game::{Game, How, Seats};
use crate::net::message::ProtocolError;
use crate::net::wire::{MAX_LINE_BYTES, MAX_LINES_PER_SECOND};
use crate::net::{NetError, Plan};
use crate::session::{ABANDONED_AFTER, Paused, Presence, RemoteGame};
use crate::store::Tally;

phrases! {
    with_a_friend => "With a friend", "和朋友下";
    one_keyboard => "One keyboard", "共用一个键盘";
    host_a_game => "Host a game", "开一局等朋友";
    join_a_game => "Join a game", "加入朋友的对局";
    about_one_keyboard => "Take turns here. In the game, c gives a command to send, so you can also play by chat.", "在这里轮流下。对局中按 c 可以得到一条命令，发给朋友就能通过聊天软件对弈。";
    about_hosting => "You pick the game, and send your friend one command.", "你来选玩法，再把一条命令发给朋友。";
    about_joining => "Type or paste the command that your friend sent.", "输入或粘贴朋友发来的命令。";
    about_continuing => "Your unfinished game goes on where it stopped.", "接着下没下完的那一局。";
    start_hosting => "Start", "开始";
    open_to_label => "Open to", "谁能连";
    open_to_network => "the network", "网络上的人";
    open_to_ssh => "ssh or a tunnel", "仅限 ssh 或隧道";
    not_encrypted => "The link is not encrypted, and your friend must be able to reach this machine: on one network, or over a VPN, ssh or a tunnel.", "连接没有加密，而且朋友必须能连到这台电脑：在同一个网络里，或者通过 VPN、ssh 或隧道。";
    send_this => "Send your friend this command:", "把这条命令发给朋友：";
    or_another_address => "If that address does not reach you:", "如果那个地址连不上，可以试试：";
    ssh_recipe(port: &str) => "Only this machine can connect. From elsewhere, your friend first runs:\nssh -fN -L {port}:127.0.0.1:{port} USER@HOST", "只有这台电脑自己能连。朋友在别处的话，要先运行：\nssh -fN -L {port}:127.0.0.1:{port} 用户名@这台电脑";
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
    score_against_friend(wins: u32, draws: u32, losses: u32) => "You {wins}  Tied {draws}  Friend {losses}", "你 {wins}  平 {draws}  朋友 {losses}";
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
    answer_by_key => "Press y to accept or n to decline.", "按 y 同意，按 n 拒绝。";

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
    help_accept => "Accept your friend's take-back or draw", "同意朋友悔棋或和棋";
    help_decline => "Decline it", "拒绝朋友的请求";
    help_copy_invitation => "Copy the command for your friend", "复制发给朋友的命令";
    help_chat => "Show and copy a command for this position, to play by chat", "显示并复制这个局面的命令，用来通过聊天软件对弈";
    help_leave => "Leave; an unfinished game is kept, to continue from the menu", "离开；没下完的对局会保留，可以在菜单里继续";
    port_in_use(port: u16) => "Port {port} is in use. Close the other game or program, or choose another with --port; --port 0 takes any free one.", "端口 {port} 被占用了。请关掉占用它的对局或程序，或者用 --port 换一个；--port 0 会自动选一个空闲的。";
    port_forbidden(port: u16) => "Listening on port {port} is not permitted. Choose one above 1023 with --port.", "没有权限使用端口 {port}。请用 --port 选一个大于 1023 的。";
    not_own_address(address: std::net::IpAddr) => "{address} is not an address of this machine. Give one that is with --bind; 0.0.0.0 means all.", "{address} 不是这台电脑的地址。请用 --bind 指定一个；0.0.0.0 表示全部。";
    network_error(cause: &str) => "The network cannot be used: {cause}.", "无法使用网络：{cause}。";
    unknown_name(address: &str) => "The name in {address} is unknown. Check its spelling, or use the numbers that the host's screen shows.", "找不到 {address} 里的主机名。请检查拼写，或者改用对方屏幕上显示的数字地址。";
    call_refused(address: &str) => "{address} refused the connection: no game is hosted there. Check the address and the port, and that your friend is hosting.", "{address} 拒绝了连接：那里没有人开局。请检查地址和端口，并确认朋友已经开了一局。";
    unreachable(address: &str) => "{address} is unreachable. Be on one network with your friend, or use a VPN or ssh -L, and check their firewall.", "连不到 {address}。请和朋友连同一个网络，或者使用 VPN 或 ssh -L，并检查对方的防火墙。";
    no_game_there(address: &str) => "No game of noughts answered at {address}. Check the port, and that your friend is hosting.", "{address} 上没有 noughts 的对局应答。请检查端口，并确认朋友已经开了一局。";
    wrong_code => "Wrong code. Check it against the host's screen: a new game has a new code.", "口令不对。请对照对方的屏幕检查：新开的对局会换新的口令。";
    game_is_full => "The game is full: it has two players already. Host your own, or join when that player has left.", "这一局已经满了：已经有两个人在下。可以自己开一局，或者等那个人离开后再加入。";
    host_is_busy => "The host has too many callers.", "同时连接对方的人太多了。";
    you_must_upgrade => "Your friend's noughts is newer: you must upgrade this copy.", "朋友的 noughts 更新：你需要升级。";
    friend_must_upgrade => "Your friend's noughts is older: your friend must upgrade.", "朋友的 noughts 太旧了：需要朋友升级。";
    closed_by_us(what: &str) => "The connection was closed: the other side sent {what}.", "连接已关闭：对方发来了{what}。";
    closed_by_them(what: &str) => "The other side closed the connection, saying that it was sent {what}.", "对方关闭了连接，说是收到了{what}。";
    line_too_long(bytes: usize) => "a line of more than {bytes} bytes", "超过 {bytes} 字节的一行";
    lines_too_fast(lines: usize) => "more than {lines} lines in a second", "每秒超过 {lines} 行的内容";
    line_malformed => "a line that is not in the protocol", "不符合协议的内容";
    line_illegal => "a move or a request that the rules do not allow", "规则不允许的走法或请求";
    records_differ => "The two records of this game differ. If the guest joins again, the host's record is used.", "双方的对局记录不一致。加入的一方重新加入后，将以开局一方的记录为准。";
    plain_friend_help => "\
To move, type a cell (c1) or a row and a column (1 3). You can also type:
  undo            ask to take your move back; yes or no answers your friend
  draw            offer a draw; yes or no answers that too
  resign          give this game up
  claim           take the win from a friend who has been gone for a minute
  rematch         after a game, ask for another or agree to one
  review          after a game, judge every move
  board           show the board; marks lists them, and row 2 reads one row
  share           a command for this position, to go on by chat
  quit            leave; an unfinished game is kept", "\
下棋请输入坐标（c1）或行和列（1 3）。还可以输入：
  悔棋（undo）      请求悔棋；用 是（yes）或 否（no）答复朋友
  求和（draw）      提议和棋；同样用 是 或 否 答复
  认输（resign）    这一局认输
  判胜（claim）     朋友离开一分钟之后，判自己获胜
  再来（rematch）   下完之后，提出或同意再来一局
  复盘（review）    下完之后，分析每一步
  棋盘（board）     显示棋盘；位置（marks）列出棋子，行 2（row 2）只读一行
  分享（share）     这个局面的命令，可以通过聊天软件接着下
  退出（quit）      离开，没下完的对局会保留";
    continue_hosting(game: &str) => "Host again: {game}", "继续我开的：{game}";
    continue_joined(game: &str) => "Rejoin: {game}", "回到朋友的：{game}";
    continue_with_friend => "Continue with friend", "继续和朋友下";
    paused_game(game: &str, command: &str) => "A game with a friend is paused: {game}. To go on, run: {command}", "有一局和朋友的棋没下完：{game}。要接着下，请运行：{command}";
    ask_end_paused => "End your paused game with a friend, and host a new one?", "结束和朋友没下完的那一局，重新开一局吗？";
    ask_end_series => "Leave your friend? The score is not kept.", "要离开朋友吗？比分不会保留。";
    bell_label => "Friend's bell", "朋友提示音";
    logs_differed_host => "Your friend's copy of this game differed from yours. Yours stands; theirs is under their Past games.", "朋友的对局记录和你的不一致，现以你的为准；朋友的那一份留在对方的历史对局里。";
    logs_differed_guest => "Your copy of this game differed from your friend's. Theirs stands; yours is under Past games.", "你的对局记录和朋友的不一致，现以朋友的为准；你的那一份留在历史对局里。";
    went_on_elsewhere => "This game has gone on from another machine.", "这一局在另一台电脑上又下了几步。";
    you_offered_draw => "You offered a draw.", "你提议和棋，等朋友答复。";
    offers_draw => "Your friend offers a draw.", "朋友提议和棋。";
    draw_agreed => "You agreed to a draw.", "双方同意和棋。";
    you_claimed => "Your friend was gone, and you claimed the win.", "朋友离开太久，判你获胜。";
    friend_claimed => "You were gone for over a minute, and your friend claimed the win.", "你离开超过一分钟，判朋友获胜。";
    claim_by_key => "Your friend has been gone for a minute. Press w to claim the win, or keep waiting.", "朋友已经离开一分钟。按 w 判自己获胜，也可以继续等。";
    claim_by_word => "Your friend has been gone for a minute. Type claim to take the win, or keep waiting.", "朋友已经离开一分钟。输入 判胜 可以获胜，也可以继续等。";
    not_gone(seconds: u64) => "You can claim the win only when your friend has been gone for {seconds} seconds.", "朋友离开满 {seconds} 秒之后才能判胜。";
    friend_is_older => "Your friend's noughts is too old for that.", "朋友的 noughts 版本太旧，不支持这个功能。";
    clocks_wait => "The clocks start when you have both played.", "双方各下一步之后开始计时。";
    tunnel_recipe(port: &str) => "Your tunnel must lead to port {port} on this machine. Whoever runs its server can read the code and the moves.", "隧道要通到这台电脑的 {port} 端口。隧道服务器的管理者能看到口令和着法。";
    tunnel_prompt(typed: &str) => "The tunnel's address: {typed}", "隧道的地址：{typed}";
    not_an_address => "That needs a name and a port, such as tunnel.example:41234.", "需要主机名和端口，例如 tunnel.example:41234。";
    key_draw => "draw", "求和";
    key_claim => "claim the win", "判胜";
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
            ProtocolError::Mismatch => self.records_differ().into(),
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
            IllegalAct::NotGone => return self.not_gone(ABANDONED_AFTER.as_secs()),
            IllegalAct::FriendIsOlder => self.friend_is_older(),
            IllegalAct::NoFriend => self.no_friend(),
            IllegalAct::NoSuchChoice => self.no_such_choice(),
        }
        .into()
    }

    /// What a host reads under the first of its commands.
    pub fn reaching_the_host(self, remote_game: &RemoteGame) -> Vec<String> {
        let invitations = remote_game.invitations();
        let Some((first, others)) = invitations.split_first() else {
            return Vec::new();
        };
        if let (Some(_), Some(own)) = (remote_game.via(), others.first()) {
            return vec![self.tunnel_recipe(own.port())];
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
        passages.push(self.not_encrypted().into());
        passages
    }

    /// Why the friend is not connected, and what comes next. A command has a line of its own.
    pub fn absence(self, remote_game: &RemoteGame) -> Vec<String> {
        let cause = match remote_game.presence() {
            Presence::Here => return Vec::new(),
            Presence::Left => return vec![self.friend_has_left().into()],
            Presence::Failed(error) => return vec![self.net_error(error, remote_game.plan())],
            Presence::Awaited | Presence::Away(NetError::Refused | NetError::NoGame) => {
                self.line_dropped().into()
            }
            Presence::Away(error) => self.net_error(error, remote_game.plan()),
        };
        match remote_game.invitations().first() {
            Some(invitation) => vec![
                self.sentences([cause, self.game_kept_rejoin().into()]),
                invitation.to_string(),
            ],
            None => vec![self.sentences([cause, self.game_kept_retrying().into()])],
        }
    }

    /// What the last comparison of the two logs found, if that is news.
    pub fn comparison_of_logs(self, remote_game: &RemoteGame) -> Option<&'static str> {
        match (remote_game.comparison(), remote_game.plan().role()) {
            (Comparison::InStep, _) => None,
            (Comparison::WentOnElsewhere, _) => Some(self.went_on_elsewhere()),
            (Comparison::Differed, Role::Host) => Some(self.logs_differed_host()),
            (Comparison::Differed, Role::Guest) => Some(self.logs_differed_guest()),
        }
    }

    pub fn resuming(self, paused: &Paused) -> String {
        let game = self.game_name(paused.kind);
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

    /// The request that is waiting for an answer, if any.
    pub fn open_request(self, series: &Series, keys: Controls) -> Option<String> {
        let (by, request) = series.request()?;
        let how = match keys {
            Controls::Letters => self.answer_by_key(),
            Controls::Words => self.plain_confirm(),
        };
        Some(match (request, by == series.role()) {
            (Act::Rematch, true) => self.you_asked_rematch().into(),
            (Act::Rematch, false) => self.asks_rematch().into(),
            (Act::Draw, true) => self.you_offered_draw().into(),
            (Act::Draw, false) => self.sentences([self.offers_draw().into(), how.into()]),
            (_, true) => self.you_asked_back().into(),
            (_, false) => self.sentences([self.asks_back().into(), how.into()]),
        })
    }

    /// The last thing done, if it was the friend's move or answer.
    pub fn latest(self, series: &Series) -> Option<String> {
        let &(_, act) = series.log().last().filter(|(by, _)| *by != series.role())?;
        self.act_of_friend(act, series.game())
    }

    /// None for those that show as a request or as the end of the game.
    pub fn act_of_friend(self, act: Act, game: &Game) -> Option<String> {
        match act {
            Act::Accept if game.is_over() => None,
            Act::Move(cell) => Some(self.friend_played(cell)),
            Act::Accept => Some(self.friend_accepted().into()),
            Act::Decline => Some(self.friend_declined().into()),
            Act::Decide(Decision::PlaceTwo) => Some(self.other_adds_two().into()),
            Act::Decide(_)
            | Act::Resign
            | Act::TakeBack
            | Act::Rematch
            | Act::Spent(_)
            | Act::Claim
            | Act::Draw
            | Act::Gone => None,
        }
    }

    pub fn sharing(self, game: &Game) -> Vec<String> {
        let Some(command) = move_list::command(game) else {
            return vec![match game.stage() {
                Some(_) => self.choice_is_due().into(),
                None => self.has_no_move_string().into(),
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

    pub fn aim_of(self, series: &Series) -> String {
        if series.game().stage().is_some() {
            return self.goal(series.game().kind());
        }
        self.sentences([
            self.you_are(series.mark_of(series.role())),
            self.goal(series.game().kind()),
        ])
    }

    pub fn ending_with_friend(self, series: &Series) -> Option<String> {
        let game = series.game();
        let words = match (series.claimant(), game.ending().map(|ending| ending.how)) {
            (Some(by), _) if by == series.role() => self.you_claimed(),
            (Some(_), _) => self.friend_claimed(),
            (_, Some(How::Declared)) => self.draw_agreed(),
            (_, Some(How::Resignation)) if game.is_won_by_a_person() => self.friend_resigned(),
            (_, Some(How::Resignation)) => self.you_resigned(),
            _ => return self.how_it_ended(game),
        };
        Some(words.into())
    }

    pub fn score_with_friend(self, remote_game: &RemoteGame) -> String {
        let Tally {
            wins,
            draws,
            losses,
        } = remote_game.score();
        self.score_against_friend(wins, draws, losses)
    }
}
