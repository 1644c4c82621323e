//! The words of the course. A lesson has a sentence or two for each step, parted by `|`.

use super::Text;
use crate::coach::puzzle::course::Topic;

phrases! {
    three_in_a_row => "Three in a row|Three of your marks in a line win.|A line can go down too.|Or it can slant.", "连成三个|三个子连成一线就赢。|竖着连也算。|斜着连也算。";
    block => "Block|X has two in a line, and wins next unless you are in the way.|Look at slanting lines too.|Look at every line, before every move.", "挡住对方|X 已经连了两个，不挡住它就赢了。|斜线也要看。|每走一步之前，每条线都看一看。";
    centre => "Why the centre|A cell on more lines gives more ways to win.|It also spoils more of the other side's lines.", "为什么下中间|一个格子在越多的线上，赢的机会就越多。|它还能挡住对方更多的线。";
    make_a_fork => "Make a fork|A fork is two ways to win at once. Only one can be blocked.|Look for a cell where two of your lines cross.", "做双杀|双杀就是同时有两处能赢，对方只能挡一处。|找一找你的两条线交叉的那一格。";
    stop_a_fork => "Stop a fork|X wants the cell where two of its lines cross.|You can take that cell, or keep X busy blocking.", "防双杀|X 想下在它的两条线交叉的那一格。|你可以抢先下那里，也可以让 X 忙着来挡你。";
    opposite_corners => "Opposite corners|You have opposite corners, and O took a third. Block, and see what you get.|Now the trap is set for you. Do not push X into a corner.", "对角陷阱|你占了两个对角，O 下了另一个角。先挡住它，看看会怎样。|现在轮到你小心了：别把 X 逼到角上去。";
    never_lose => "Never lose again|This is master, whom nobody can beat. A draw is the best there is.|Once more, and master starts.", "再也不输|对手是大师，谁也赢不了它，平局就是最好的结果。|再来一局，这次大师先走。";
    sending => "Ultimate: sending|The place that you pick names the board where the other side plays. O needs one more board.", "终极：送去哪里|你下在哪个位置，对方就去哪个小棋盘。O 只差一个小棋盘了。";
    boards => "Ultimate: three boards|Three boards in a line win the game.|Send O where every move of its own sends you on to your win.", "终极：三个小棋盘|三个小棋盘连成一线就赢。|把 O 送到一个地方，让它怎么下都会帮到你。";
    oldest_goes => "Three marks|Your faded mark goes as you move, so it is no part of your line.|O's faded mark goes too, and O cannot play there.", "三子轮换|你一下子，变淡的那个就消失，它不能用来连线。|O 变淡的那个也会消失，而且 O 不能下在那里。";
    misere_lesson => "Misère|Here a line loses. Leave O only cells that make one.|Start in the centre, then always play opposite O.", "反井字棋|在这里连成一线就输。让 O 只剩下会连成线的格子。|先下中间，然后每次都下在 O 的正对面。";
    four_in_a_row => "Four in a row|Three in a row with both ends free is a fork.|So two with room on both sides must be stopped.", "四子棋|三个连在一起、两头都空着，就是双杀。|所以两头都有空位的两个子，就要去挡了。";
    open_three => "The open three|Three with both ends free becomes a four that cannot be blocked.|So block an open three at once.", "活三|两头都空着的三个子叫活三，再下一个就挡不住了。|所以看到对方的活三，要马上挡。";
    four_three => "The four-three|Make a four and an open three with one move. O must block the four.", "四三|一步同时做出一个四和一个活三。O 只能先去挡四。";
    chain_of_fours => "A chain of fours|Each four must be blocked, so you keep the move. Let one four build the next.", "连续冲四|每次连成四个，对方都必须来挡，所以一直是你说了算。让前一个四帮你做出下一个。";
    lesson_done => "done", "已学完";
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

    pub fn teaching(self, topic: Topic, step: usize) -> String {
        self.with_sides_named(self.lesson_words(topic).nth(step + 1).unwrap_or_default())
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
