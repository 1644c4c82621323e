//! The words of the course. A lesson has a sentence or two for each step, parted by `|`.

use super::Text;
use crate::coach::puzzle::Rule;
use crate::coach::puzzle::course::Topic;

phrases! {
    three_in_a_row => "Three in a row|Three of your marks in a line win.|A line can go down too.|Or it can slant.", "连成三个|三个子连成一线就赢。|竖着连也算。|斜着连也算。";
    block => "Block|X has two in a line. Get in the way, or X wins.|Look at slanting lines too.|Look at every line, before every move.", "挡住对方|X 已经连了两个，不挡住它就赢了。|斜线也要看。|每走一步之前，每条线都看一看。";
    centre => "The centre, then corners|Count the lines through each cell. More lines are more ways to win.|X took a corner. Get in the way of the most lines.|X took the centre. Which cells have the most lines now?", "先中间，再角上|数一数每一格在几条线上。线越多，赢的机会越多。|X 下在角上。找能挡住最多条线的那一格。|X 占了中间。剩下的格子里，哪些线最多？";
    make_a_fork => "Make a fork|A fork is two ways to win at once. O can only block one.|Look for a cell where two of your lines cross.", "做双杀|双杀就是同时有两处能赢，对方只能挡一处。|找一找你的两条线交叉的那一格。";
    stop_a_fork => "Stop a fork|X wants the cell where two of its lines cross.|Now X has more than one such cell. Which is best to take?", "防双杀|X 想下在它的两条线交叉的那一格。|这次这样的格子不止一个。该抢哪一个？";
    opposite_corners => "The corner trap|You have two corners, far apart. O took a third. Block O, and see what you get.|Now X has set that trap for you. A corner would lose.", "对角陷阱|你占了相对的两个角，O 下了另一个角。先挡住它，看看会怎样。|现在轮到你小心了：下在角上就会输。";
    never_lose => "Never lose again|The computer now plays its best, so a draw is your goal. Play four games without a hint.|Now the computer starts, in the centre.|Now the computer starts in a corner.|Last of all, the computer starts on an edge.", "再也不输|电脑这次不会犯错，下成平局就算过关。一共四局，不能用提示。|这次电脑先走，下在中间。|这次电脑先下在角上。|最后一局，电脑先下在边上。";
    sending => "Ultimate: sending|Where you play in a small board tells O which board is next: top left sends O to the top left. O needs only the bottom right board, so send O to another open board. A board that is won or full lets O play anywhere.|Send O to an open board where each of its moves sends you on to your win.", "终极：把对方送到哪儿|你下在小棋盘的哪个位置，O 就要去哪个小棋盘：下在左上，O 就去左上。O 只差右下的小棋盘了，把它送到别的还没下完的小棋盘。送到已经赢下或下满的小棋盘，它就哪里都能下。|把 O 送到一个还没下完的小棋盘，让它怎么下都会帮到你。";
    boards => "Ultimate: three boards|Three in a row wins a small board. Three small boards in a row win the game. You need one more.", "终极：三个小棋盘|连成三个就赢下一个小棋盘，三个小棋盘连成一线就赢。你只差一个了。";
    oldest_goes => "Three marks|Your faded mark goes away when you move. Make a line with the other two.|O's faded mark goes away too, and O cannot play there.", "三子轮换|你一落子，变淡的那个就消失。用另外两个子连成一线。|O 变淡的那个也会消失，而且 O 不能下在那里。";
    misere_lesson => "Misère|Here a line loses. Leave O only cells that make one.|Start in the centre. Then always play straight across from O.", "反井字棋|在这里连成一线就输。让 O 只剩下会连成线的格子。|先下中间，然后每次都下在 O 的正对面。";
    four_in_a_row => "Four in a row|Three in a row with both ends free is a fork.|So two with room on both sides must be stopped.", "四子棋|三个连在一起、两头都空着，就是双杀。|所以两头都有空位的两个子，就要去挡了。";
    open_three => "The open three|Three with both ends free is an open three. One more makes an open four, which cannot be blocked.|So block an open three at once.", "活三|两头都空着的三个子叫活三，再下一个就是活四，挡不住了。|所以看到对方的活三，要马上挡。";
    four_three => "The four-three|Make a four and an open three with one move. The other side must block the four.", "四三|一步同时做出一个四和一个活三。对方只能先去挡四。";
    chain_of_fours => "A chain of fours|Each four must be blocked, so you keep the move. Let one four build the next.", "连续冲四|每次连成四个，对方都必须来挡，所以一直是你说了算。让前一个四帮你做出下一个。";
    lesson_done => "done", "已学完";
    rule_is(rule: &str) => "The rule: {rule}", "记住：{rule}";
    rule_win => "if you can make three in a row, do it.", "能连成三个就马上连。";
    rule_block => "if the other side has two in a line, block it.", "对方连了两个，就要挡住。";
    rule_centre => "take the centre if it is free.", "中间空着就下中间。";
    rule_fork => "if you can make a fork, make it.", "能做双杀就做双杀。";
    rule_opposite_corners => "if the other side has just two corners, with you between them, take an edge.", "对方只有相对的两个角、你夹在中间时，要下在边上。";
    rule_stop_fork => "take a cell where the other side could fork. Pick a corner if you can.", "抢先下在对方能做双杀的格子；其中有角就选角。";
    rule_corner => "if no other rule fits, take a corner. If none is free, go anywhere.", "别的都用不上时就下角；没有角了就随便下。";
    course_done => "That was the last lesson!", "这是最后一课！";
    exam_hinted => "You had a hint, so this game does not count towards the lesson.", "这一局用了提示，不算过关。";
    exam_step_left(number: usize) => "To finish the lesson, play game {number} without a hint.", "还要不用提示下完第 {number} 局，这一课才算学完。";
    exam_passed => "You have finished the classic lessons, and need never lose again!", "井字棋的课都学完了，你再也不会输了！";
    course_finished => "You have finished the whole course!", "全部课程都学完了，真了不起！";
    card_title => "Use the first that fits", "从上往下，哪条能用用哪条";
    card => "Win|Block|Take the centre|Make a fork|Corner trap: an edge|Stop a fork|Take a corner", "能赢就赢|挡住对方|下中间|做双杀|对角陷阱：下边上|防双杀|下角上";
}

impl Text {
    fn lesson_words(self, topic: Topic) -> impl Iterator<Item = &'static str> {
        let words = match topic {
            Topic::ThreeInARow => self.three_in_a_row(),
            Topic::Block => self.block(),
            Topic::Centre => self.centre(),
            Topic::MakeFork => self.make_a_fork(),
            Topic::StopFork => self.stop_a_fork(),
            Topic::OppositeCorners => self.opposite_corners(),
            Topic::NeverLose => self.never_lose(),
            Topic::Sending => self.sending(),
            Topic::BoardsInARow => self.boards(),
            Topic::OldestGoes => self.oldest_goes(),
            Topic::Misere => self.misere_lesson(),
            Topic::FourInARow => self.four_in_a_row(),
            Topic::OpenThree => self.open_three(),
            Topic::FourThree => self.four_three(),
            Topic::ChainOfFours => self.chain_of_fours(),
        };
        words.split('|')
    }

    pub fn topic(self, topic: Topic) -> &'static str {
        self.lesson_words(topic).next().unwrap_or_default()
    }

    pub fn rule(self, rule: Rule) -> &'static str {
        match rule {
            Rule::Win => self.rule_win(),
            Rule::Block => self.rule_block(),
            Rule::Centre => self.rule_centre(),
            Rule::Fork => self.rule_fork(),
            Rule::OppositeCorners => self.rule_opposite_corners(),
            Rule::StopFork => self.rule_stop_fork(),
            Rule::Corner => self.rule_corner(),
        }
    }

    /// The rules of the classic game, numbered in the order in which they are tried.
    pub fn rule_card(self) -> impl Iterator<Item = String> {
        (1..)
            .zip(self.card().split('|'))
            .map(|(number, rule)| format!("{number}. {rule}"))
    }

    pub fn teaching(self, topic: Topic, step: usize) -> String {
        self.lesson_words(topic)
            .nth(step + 1)
            .unwrap_or_default()
            .into()
    }

    /// A line of the list of lessons, numbered from one.
    pub fn listed_lesson(self, number: usize, topic: Topic, is_done: bool) -> String {
        let done = if is_done {
            format!(" ({})", self.lesson_done())
        } else {
            String::new()
        };
        format!("{number:2}. {}{done}", self.topic(topic))
    }
}
