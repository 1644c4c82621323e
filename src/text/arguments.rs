//! The command line in Chinese. The English is clap's own, and the comments in `cli::arguments`.

use super::Text;

/// How each English description begins, and the whole of it in Chinese.
const DESCRIPTIONS: &[(&str, &str)] = &[
    (
        "Tic-tac-toe that",
        "井字棋：输了会告诉你为什么，还能一直玩到五子棋",
    ),
    ("The language", "界面语言，不填就跟随系统"),
    (
        "The game;",
        "玩法，只有 standard 可以选棋盘（默认 standard）",
    ),
    (
        "The board,",
        "棋盘大小，每边 3 到 20 格；只写一个数就是正方形（默认 3x3）",
    ),
    (
        "How many in a row",
        "连成几个算赢（默认是较短的一边，最多 5）",
    ),
    ("A line longer", "连得比 K 个多就不算赢"),
    ("Go straight", "直接开始新的一局"),
    ("Moves to play on", "从这些棋之后接着下，算作练习"),
    ("Wait for a friend", "开一局，等另一台电脑上的朋友加入"),
    ("Join a friend", "加入或回到朋友开的对局"),
    (
        "The address to listen",
        "在哪个地址上等（默认是这台电脑的全部地址）",
    ),
    ("The port", "端口，0 表示任选一个空闲的（默认 4747）"),
    ("Your first mark", "第一局你用哪种棋子（默认 x）"),
    ("Begin anew", "重新开一局，不接着下没下完的"),
    ("The host's address", "对方的地址，例如 192.168.1.5:4747"),
    ("The code on", "对方屏幕上的口令"),
    ("Print the computer's", "输出电脑在某个局面下的走法"),
    ("Prove the value", "算出某个局面的结果"),
    ("Judge each", "分析棋谱里的每一步"),
    ("Print one JSON", "输出一个 JSON 对象"),
    (
        "A record (",
        "棋谱文件（SGF、RenLib、PlayOK、RenjuNet、C5、.psq、走法列表或保存的对局；- 表示标准输入）、走法或 gomocalc 链接",
    ),
    (
        "The encoding",
        "棋谱没有写明编码时用哪种编码，例如 gbk、big5 或 shift_jis",
    ),
    (
        "Which row",
        "输入和显示的坐标里，第 1 行在上面还是下面（默认 top）",
    ),
    ("Open the analysis", "打开分析棋盘"),
    ("Write a recorded", "把棋谱转成另一种格式"),
    (
        "Invite to the address",
        "邀请里写隧道的地址，并且只在本机监听",
    ),
    ("Only the games", "只要这位棋手的对局"),
    ("Which game of", "文件里有多局时选第几局，从 1 开始"),
    ("Milliseconds for the", "整个复盘用多少毫秒（默认 4700）"),
    ("A record, as for", "棋谱文件或走法；都不填就打开上次的分析"),
    ("Print the position", "只输出局面和引擎的走法"),
    ("The format", "要写成的格式"),
    ("Show your results", "显示你和电脑下棋的战绩"),
    ("Speak the Gomocup", "在标准输入输出上使用 Gomocup 协议"),
    ("Print a completion", "输出 shell 的补全脚本"),
    ("Print the manual", "输出 man 手册（英文）"),
    (
        "How well the computer plays [",
        "电脑的水平（默认和上次一样）",
    ),
    ("How well", "电脑的水平"),
    (
        "A finer level",
        "大棋盘上更细的难度：简单是 1，中等是 3，困难是 6，大师是 10",
    ),
    ("The opening rule", "五子棋的开局规则（默认和上次一样）"),
    (
        "Each side's minutes",
        "每方的分钟数和每步加的秒数，off 是不计时（默认和上次一样）",
    ),
    (
        "Your mark",
        "你用哪种棋子，turns 是轮流；X 先走（默认和上次一样）",
    ),
    ("Two people", "两个人用一个键盘下"),
    ("Play line by line", "一行一行地下，适合读屏软件和管道"),
    ("Make every random", "固定随机的选择，让结果可以重现"),
    ("Milliseconds that", "大师可以思考多少毫秒（默认 1000）"),
    ("Milliseconds after", "超过多少毫秒就回答“未知”"),
    ("The moves so far", "已经下过的棋，X 先走"),
    ("Also prove", "同时算出每一种走法的胜负"),
    ("Threads to", "用几个线程思考（默认用全部核心）"),
    ("Print help", "显示帮助"),
    ("Print this message", "显示这份帮助，或某个命令的帮助"),
    ("Print version", "显示版本"),
];

phrases! {
    help_template => "", "{about}\n\n用法：{usage}\n\n{all-args}{after-help}";
    commands_heading => "Commands", "命令";
    options_heading => "Options", "选项";
    arguments_heading => "Arguments", "参数";
    board_heading => "Board", "棋盘";
    possible_values(values: &str) => " [possible values: {values}]", "（可选：{values}）";
    default_value(value: &str) => " [default: {value}]", "（默认 {value}）";
    bad_argument_value(value: &str, argument: &str) => "\"{value}\" is not a value for {argument}.", "“{value}”不能用作 {argument} 的值。";
    missing_value(argument: &str) => "{argument} needs a value.", "{argument} 后面还需要一个值。";
    missing_argument(argument: &str) => "{argument} is missing.", "缺少 {argument}。";
    unknown_argument(argument: &str) => "\"{argument}\" is not known here.", "不认识“{argument}”。";
    misused_argument(argument: &str) => "{argument} cannot be used so.", "{argument} 重复了，或者不能这样用。";
    did_you_mean(guess: &str) => "Did you mean {guess}?", "你是不是想输入 {guess}？";
    see_help => "See --help.", "用 --help 可以查看用法。";
    examples => "", "\
例子：
  noughts                                 打开菜单
  noughts play --level master --mark o    让电脑先走
  noughts --plain                         一行一行地下；play 的选项都可以这样直接用
  noughts play --size 15                  五子棋
  noughts play --variant ultimate         终极井字棋
  noughts host                            等另一台电脑上的朋友来下
  noughts move --level hard a1 b2 c3      输出电脑的走法

坐标由列的字母和行的数字组成，a1 是左上角。
设置 NOUGHTS_HOME 可以把设置、战绩和对局都放进一个文件夹。";
}

impl Text {
    pub fn in_chinese(description: &str) -> Option<&'static str> {
        DESCRIPTIONS
            .iter()
            .find(|(start, _)| description.starts_with(start))
            .map(|&(_, chinese)| chinese)
    }
}
