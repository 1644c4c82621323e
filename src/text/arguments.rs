//! The command line in Chinese. The English is clap's own, and the comments in `cli::arguments`.

use super::Text;

/// Each command's description, by its name.
const COMMANDS: &[(&str, &str)] = &[
    ("noughts", "井字棋：输了会告诉你为什么，还能一直玩到五子棋"),
    ("play", "直接开始新的一局"),
    ("daily", "做每日三题"),
    ("host", "开一局，等另一台电脑上的朋友加入"),
    ("join", "加入或回到朋友开的对局"),
    ("move", "输出电脑在某个局面下的走法"),
    ("solve", "算出某个局面的结果"),
    ("review", "分析棋谱里的每一步"),
    ("analyse", "打开分析棋盘"),
    ("convert", "把棋谱转成另一种格式"),
    ("stats", "显示你和电脑下棋的战绩"),
    ("gomocup", "在标准输入输出上使用 Gomocup 协议"),
    ("completions", "输出 shell 的补全脚本"),
    ("man", "输出 man 手册（英文）"),
    ("help", "显示这份帮助，或某个命令的帮助"),
];

/// Each argument's description, keyed by its id, with the command's name in front where commands need different ones.
#[rustfmt::skip]
const ARGUMENTS: &[(&str, &str)] = &[
    ("help", "显示帮助"),
    ("version", "显示版本"),
    ("lang", "界面语言，不填就跟随系统"),
    ("as_player", "这一次以谁的身份玩；新的名字会被添加"),
    ("day", "哪一天，写成 YYYY-MM-DD（默认今天）"),
    ("theme", "这一次用的配色；如果终端把线条和箭头画成两格宽，请用 ascii"),
    ("rows_from", "输入和显示的坐标里，第 1 行在上面还是下面（默认跟随棋谱，否则是 top）"),
    ("variant", "玩法，只有 standard 可以选棋盘（默认 standard）"),
    ("size", "棋盘大小，每边 3 到 20 格；只写一个数就是正方形（默认 3x3）"),
    ("win", "连成几个算赢（默认是较短的一边，最多 5）"),
    ("exact", "连得比 K 个多就不算赢"),
    ("solve given", "已经下过的棋，X 先走；也可以是棋谱文件，取主线最后的局面"),
    ("play level", "电脑的水平（默认是这种玩法上次设置的，没有就是下一关）"),
    ("move level", "电脑的水平"),
    ("strength", "大棋盘上更细的难度：简单是 1，中等是 3，困难是 6，大师是 10"),
    ("opening", "五子棋的开局规则（默认和上次一样）"),
    ("clock", "每方的分钟数和每步加的秒数，off 是不计时（默认和上次一样）"),
    ("play mark", "你用哪种棋子，turns 是轮流；X 先走（默认和上次一样）"),
    ("host mark", "第一局你用哪种棋子（默认 x）"),
    ("two_players", "两个人用一个键盘下"),
    ("analyse plain", "只输出局面和引擎的走法"),
    ("plain", "一行一行地下，适合读屏软件和管道"),
    ("seed", "固定随机的选择，让结果可以重现"),
    ("play played", "从这些棋之后接着下，算作练习"),
    ("played", "已经下过的棋，X 先走"),
    ("bind", "在哪个地址上等（默认是这台电脑的全部 IPv4 地址）"),
    ("via", "邀请里写隧道的地址，并且只在本机监听"),
    ("port", "端口，0 表示任选一个空闲的（默认 4747）"),
    ("new", "重新开一局，不接着下没下完的"),
    ("address", "对方的地址，例如 192.168.1.5:4747"),
    ("code", "对方屏幕上的口令"),
    ("json", "输出一个 JSON 对象"),
    ("move time", "大师可以思考多少毫秒（默认 1000）"),
    ("solve time", "超过多少毫秒就回答“未知”"),
    ("review time", "整个复盘用多少毫秒（默认是固定的计算量，需要几秒钟）"),
    ("threads", "用几个线程思考（默认用全部核心）"),
    ("moves", "同时算出每一种走法的胜负"),
    ("analyse given", "棋谱文件或走法；都不填就打开上次的分析"),
    ("given", "棋谱文件（SGF、RenLib、PlayOK、RenjuNet、C5、.psq、走法列表或保存的对局；- 表示标准输入）、走法或 gomocalc 链接"),
    ("game", "文件里有多局时选第几局，从 1 开始"),
    ("player", "只要这位棋手的对局"),
    ("encoding", "棋谱没有写明编码时用哪种编码，例如 gbk、big5 或 shift_jis"),
    ("to", "要写成的格式"),
    ("shell", "哪一种 shell"),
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
  noughts daily                           今天的三道题
  noughts host                            等另一台电脑上的朋友来下
  noughts move --level hard a1 b2 c3      输出电脑的走法

坐标由列的字母和行的数字组成，a1 是左上角。
设置 NOUGHTS_HOME 可以把设置、战绩和对局都放进一个文件夹。";
}

impl Text {
    pub fn command_in_chinese(name: &str) -> Option<&'static str> {
        look_up(COMMANDS, name)
    }

    pub fn argument_in_chinese(command: &str, id: &str) -> Option<&'static str> {
        look_up(ARGUMENTS, &format!("{command} {id}")).or_else(|| look_up(ARGUMENTS, id))
    }
}

fn look_up(table: &[(&str, &'static str)], wanted: &str) -> Option<&'static str> {
    table
        .iter()
        .find(|(key, _)| *key == wanted)
        .map(|&(_, chinese)| chinese)
}
