//! What is wrong with a file.

use std::io::ErrorKind;

use super::{Text, excerpt, printable};
use crate::formats::{Cause, MAX_GAMES, ReadError, Reading, Warning};
use crate::game::study::{MAX_BRANCH_DEPTH, MAX_CHOICES, MAX_MOVES, MAX_SET_UPS};
use crate::rules::{BadSetup, Cell, CellName, Choice, IllegalMove, Mark, MoveError, RulesetError};
use crate::store::{Language, Problem};

phrases! {
    key_clash(key: &str, job: &str) => "The key {key} is already for {job}.", "{key} 键已经给 {job} 用了。";
    not_keys(job: &str) => "{job} takes single characters, such as [\"z\"].", "{job} 要写成一个个字符，例如 [\"z\"]。";
    not_so_many_keys(job: &str, count: usize) => "{job} takes {count} characters in quotes.", "{job} 要写成引号里的 {count} 个字符。";
    usual_keys => "The usual keys are in use.", "现在用的是默认的按键。";
    in_file(file: &str, cause: &str) => "{file}: {cause}", "{file}：{cause}";
    in_line(file: &str, line: usize, cause: &str) => "{file}, line {line}: {cause}", "{file} 第 {line} 行：{cause}";
    file_is_kept => "The file is left as it is.", "文件保持原样。";
    cannot_save(folder: &str, cause: &str) => "Cannot save in {folder}: {cause}.", "无法保存到 {folder}：{cause}。";
    play_goes_on => "You can still play.", "游戏可以照常进行。";
    no_home => "Cannot save: there is no home folder. Set NOUGHTS_HOME.", "无法保存：找不到用户目录，请设置 NOUGHTS_HOME。";
    cannot_read(cause: &str) => "cannot be read: {cause}.", "无法读取：{cause}。";
    too_large(megabytes: u64) => "too large: the limit is {megabytes} MB.", "文件太大，上限是 {megabytes} MB。";
    not_text => "not a text file. Save it as UTF-8, or as UTF-16 with a byte order mark.", "不是文本文件。请存为 UTF-8，或带字节顺序标记的 UTF-16。";
    read_only => "it is read-only, so changes are not saved.", "文件是只读的，所以改动不会保存。";
    other_encoding => "it is not UTF-8, so changes are not saved: they would damage its other characters.", "文件不是 UTF-8 编码，保存会损坏其中的字符，所以改动不会保存。";
    unknown_rule(rule: &str) => "this game was played under {rule} rules, which noughts does not have.", "这一局用的是 {rule} 规则，noughts 还不支持。";
    last_move_dropped => "That move lost the game, and cannot be shown on the board.", "这一步判负，但没法摆在棋盘上。";
    unsuited(flag: &str, variant: &str) => "{flag} does not go with the variant {variant}.", "{flag} 不能用于 {variant} 这种玩法。";
    not_found => "there is no such file or folder", "没有这个文件或文件夹";
    no_permission => "permission is denied", "没有权限";
    disk_full => "the disk is full", "磁盘满了";
    disk_read_only => "the disk is read-only", "磁盘是只读的";
    is_a_folder => "it is a folder", "这是一个文件夹";
    not_a_folder => "a file stands where a folder should", "该是文件夹的地方是一个文件";
    over_size_limit => "the limit on a file's size is reached", "超过了文件大小的限制";
    busy => "it is busy", "正被占用";
    bad_file_name => "the name is too long or not allowed", "文件名太长或不合法";
    no_memory => "there is not enough memory", "内存不够";
    other_system_error(words: &str) => "a system error ({words})", "系统出错了（{words}）";
    wrong_form => "the form is wrong", "格式不对";
    file_empty => "it is empty.", "内容是空的。";
    field_missing(field: &str) => "\"{field}\" is missing or mistyped; the file may be cut short.", "“{field}”缺失或有误，文件可能不完整。";
    newer_version(version: u64) => "format version {version} needs a newer noughts.", "格式版本 {version} 需要更新版的 noughts。";
    bad_syntax(cause: &str) => "mistyped or cut short: {cause}.", "内容有误或不完整：{cause}。";
    word_is_not_a_move(word: &str) => "\"{word}\" is not a move.", "“{word}”不是一步棋。";
    off_this_board(cell: CellName) => "{cell} is off the board. Are the size and the variant right?", "{cell} 不在棋盘上，棋盘大小（size）和玩法（variant）对吗？";
    needs_size(cell: CellName) => "{cell} is off the board. Give the board with --size, such as --size 15, or the game with --variant.", "{cell} 不在棋盘上。请用 --size 指定棋盘，例如 --size 15，或用 --variant 指定玩法。";
    too_many_nodes(most: usize) => "too many moves and variations: the limit is {most} in a game.", "步数和变化太多，一局最多 {most} 个。";
    too_large_as_text(megabytes: u64) => "too large: the limit is {megabytes} MB once its text is in UTF-8.", "文件太大，文字转成 UTF-8 之后的上限是 {megabytes} MB。";
    part_too_large(megabytes: usize) => "a game, or the text on one move, is too large: the limit is {megabytes} MB.", "有一局棋或某一步的文字太长，上限是 {megabytes} MB。";
    too_nested(most: usize) => "nested too deeply: the limit is {most}.", "嵌套太深，上限是 {most} 层。";
    formats_read => "It reads move lists, SGF, RenLib, PlayOK text, RenjuNet XML, C5, .psq and its own saved games.", "能读的有：走法列表、SGF、RenLib、PlayOK 文本、RenjuNet XML、C5、.psq 和它自己保存的对局。";
    other_format(name: &str) => "noughts does not read this format ({name}).", "noughts 不能读这种格式（{name}）。";
    unknown_format(word: &str) => "\"{word}\" is not a move, and noughts does not know this format.", "“{word}”不是一步棋，noughts 也不认识这种格式。";
    no_games => "it holds no game.", "里面没有对局。";
    cannot_hold(format: &str) => "{format} has no way to write this game's rules, its set-up or a pass. Use --to noughts.", "{format} 格式写不下这一局的规则、摆出的局面或停着，请用 --to noughts。";
    cannot_encode(character: &str, encoding: &str) => "{encoding} has no way to write \"{character}\". Use --to sgf.", "{encoding} 编码写不出“{character}”，请用 --to sgf。";
    library_changed => "it has changed since you last added to it. It is shown as it is now, with your additions.", "上次添加之后，这个文件有了改动。现在显示的是它的新内容，加上你添加的部分。";
    edits_left_out(count: usize) => "some of your additions ({count}) do not fit it now. They are kept, but not shown.", "你添加的内容里有 {count} 处现在放不进去，已经保留，但不显示。";
    only_additions => "Only your own additions to this library are shown.", "现在只显示你往这个棋谱库里添加的内容。";
    not_to_a_terminal => "a library is not text. Send it to a file, as in: --to lib > book.lib", "棋谱库不是文本，请输出到文件，例如：--to lib > book.lib";
    misplaced(cell: Cell) => "{cell} is off the board, or is set up twice.", "{cell} 不在棋盘上，或者摆了两次。";
    both_have_lines(x: Mark, o: Mark) => "{x} and {o} cannot both have a line.", "{x:>}和{o:^}不能都连成线。";
    too_many_marks => "A side has at most three marks.", "每一方最多三个棋子。";
unknown_field(field: &str) => "\"{field}\" is not a known name.", "不认识“{field}”这一项。";
    repeated_field(field: &str) => "\"{field}\" is given twice.", "“{field}”出现了两次。";
    bad_value(field: &str, value: &str) => "\"{value}\" is not a valid {field}.", "“{value}”不是有效的 {field}。";
    wrong_result => "the result does not match the moves.", "结果与棋谱不符。";
    bad_side(side: usize) => "a board has 3 to 20 cells a side, not {side}.", "棋盘每边应为 3 到 20 格，不能是 {side}。";
    bad_win_length(win: usize, longest: usize) => "the win length must be from 3 to the longer side ({longest}), not {win}.", "连子数应在 3 到较长的一边（{longest}）之间，不能是 {win}。";
    branch_too_late(most: usize) => "a variation can begin only in the first {most} moves.", "只能在前 {most} 步里摆变化。";
    too_many_choices(most: usize) => "too many variations at one move: the limit is {most}.", "同一步的变化太多，上限是 {most} 个。";
    too_many_games(most: usize) => "too many games: the limit is {most} in a file.", "对局太多，一个文件最多 {most} 局。";
    other_board(variant: &str, rows: usize, cols: usize) => "{variant} is not played on {rows}x{cols}.", "{variant} 不能在 {rows}x{cols} 的棋盘上下。";
    rule_not_known(rule: &str, judged: &str) => "noughts does not know the rule \"{rule}\", and judges this game as: {judged}. To change that, give --variant or --exact.", "noughts 不认识“{rule}”这种规则，这一局按“{judged}”判定。可以用 --variant 或 --exact 更改。";
    flag_overruled(flag: &str, judged: &str) => "{flag} is ignored, since the record states its own game: {judged}.", "棋谱写明了是“{judged}”，所以 {flag} 不起作用。";
    result_not_known(result: &str) => "noughts cannot read the result \"{result}\", and goes by the board.", "noughts 看不懂“{result}”这个结果，以棋盘为准。";
    moves_on_stones(count: usize) => "some moves ({count}) are on cells that are taken. They are kept as set-ups.", "有 {count} 步下在已有棋子的位置上，已按摆子保留。";
    too_many_set_ups(most: usize) => "too many positions are set up: the limit is {most} in a game.", "摆出的局面太多，一局最多 {most} 个。";
    needs_encoding => "its text is not UTF-8, nor in any encoding that has been named. Name the right one with --encoding, such as --encoding gbk, big5 or shift_jis.", "文字不是 UTF-8，也不是已经指定的编码。请用 --encoding 指定正确的编码，例如 --encoding gbk、big5 或 shift_jis。";
    escaped_texts(count: usize) => "some texts ({count}) are in another encoding, and are kept as escaped bytes.", "有 {count} 段文字是别的编码，已按转义的字节保留。";
    cut_short => "it is cut short.", "文件不完整。";
    more_after_the_end => "more follows its last move, so it is damaged.", "最后一步之后还有内容，文件已损坏。";
    not_playable => "it has a pass, or moves after its end, so it can only be studied.", "里面有停着或终局之后的着法，只能用来分析。";
    other_result(judged: &str) => "the record's result is kept, though the board shows another, judged as: {judged}.", "按“{judged}”判定，棋盘上的结果和棋谱写的不一样，以棋谱为准。";
    lost_characters => "some names, labels or comments are not UTF-8, and cannot be shown. Name their encoding with --encoding.", "有些名字、标记或注释不是 UTF-8，显示不出来。请用 --encoding 指定编码。";
}

impl Text {
    pub fn problem(self, problem: &Problem) -> String {
        let reassurance =
            matches!(problem, Problem::CannotSave(..)).then(|| self.play_goes_on().into());
        self.sentences([self.problem_alone(problem)].into_iter().chain(reassurance))
    }

    /// The problem, with nothing said of the game.
    pub fn problem_alone(self, problem: &Problem) -> String {
        match problem {
            Problem::Unreadable(path, error) => self.sentences([
                self.read_error(&path.to_string_lossy(), error),
                self.file_is_kept().into(),
            ]),
            Problem::CannotSave(folder, cause) => self.cannot_save(
                &printable(&folder.to_string_lossy()),
                &self.system_error(*cause),
            ),
            Problem::ReadOnly(path) => {
                self.in_file(&printable(&path.to_string_lossy()), self.read_only())
            }
            Problem::OtherEncoding(path) => {
                self.in_file(&printable(&path.to_string_lossy()), self.other_encoding())
            }
            Problem::Keys(path, error) => self.sentences([
                self.read_error(&path.to_string_lossy(), error),
                self.usual_keys().into(),
            ]),
            Problem::LibraryMissing(path, error) => self.sentences([
                self.read_error(&path.to_string_lossy(), error),
                self.only_additions().into(),
            ]),
            Problem::Name(error) => self.name_error(error),
            Problem::NoHome => self.no_home().into(),
        }
    }

    pub fn system_error(self, kind: ErrorKind) -> String {
        match kind {
            ErrorKind::NotFound => self.not_found(),
            ErrorKind::PermissionDenied => self.no_permission(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => self.disk_full(),
            ErrorKind::ReadOnlyFilesystem => self.disk_read_only(),
            ErrorKind::IsADirectory => self.is_a_folder(),
            ErrorKind::NotADirectory | ErrorKind::AlreadyExists => self.not_a_folder(),
            ErrorKind::FileTooLarge => self.over_size_limit(),
            ErrorKind::ResourceBusy | ErrorKind::WouldBlock => self.busy(),
            ErrorKind::InvalidFilename => self.bad_file_name(),
            ErrorKind::OutOfMemory => self.no_memory(),
            _ => return self.other_system_error(&kind.to_string()),
        }
        .into()
    }

    pub fn read_error(self, file: &str, error: &ReadError) -> String {
        let file = printable(file);
        let cause = self.cause(&error.cause);
        error.line.map_or(self.in_file(&file, &cause), |line| {
            self.in_line(&file, line, &cause)
        })
    }

    /// A line for each warning about a record, if there is any.
    pub fn warnings(self, file: &str, reading: &Reading) -> Option<String> {
        let judged = self.rule_name(reading.study.kind());
        let line = |warning: &Warning| {
            let words = match warning {
                Warning::LostByMove(error) => {
                    return self.sentences([
                        self.read_error(file, error),
                        self.last_move_dropped().into(),
                    ]);
                }
                Warning::UnknownRule(rule) => self.rule_not_known(&excerpt(rule), &judged),
                Warning::FlagOverruled(flag) => self.flag_overruled(flag, &judged),
                Warning::UnknownResult(result) => self.result_not_known(&excerpt(result)),
                Warning::EscapedTexts(count) => self.escaped_texts(*count),
                Warning::MovesOnStones(count) => self.moves_on_stones(*count),
                Warning::LostCharacters => self.lost_characters().into(),
                Warning::LibraryChanged => self.library_changed().into(),
                Warning::EditsLeftOut(count) => self.edits_left_out(*count),
                Warning::OtherResult => self.other_result(&judged),
            };
            self.in_file(&printable(file), &words)
        };
        let lines: Vec<String> = reading.warnings.iter().map(line).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// The warnings about a saved study, which only a library's can have.
    pub fn study_warnings(self, reading: &Reading) -> Option<String> {
        let library = &reading.study.about.additions.as_ref()?.library;
        self.warnings(&library.to_string_lossy(), reading)
    }

    pub fn bad_setup(self, fault: BadSetup) -> String {
        match fault {
            BadSetup::Misplaced(cell) => self.misplaced(cell),
            BadSetup::BothHaveLines => self.both_have_lines(Mark::X, Mark::O),
            BadSetup::TooManyMarks => self.too_many_marks().into(),
        }
    }

    pub fn cause(self, cause: &Cause) -> String {
        // A cell in a file is named as the file names it.
        Self::new(self.language).cause_as_written(cause)
    }

    fn cause_as_written(self, cause: &Cause) -> String {
        match cause {
            Cause::NeedsSize(cell) => self.needs_size(*cell),
            Cause::BadSetup(fault) => self.bad_setup(*fault),
            Cause::TooManyNodes => self.too_many_nodes(MAX_MOVES),
            Cause::TooManySetUps => self.too_many_set_ups(MAX_SET_UPS),
            Cause::NeedsEncoding => self.needs_encoding().into(),
            Cause::CutShort => self.cut_short().into(),
            Cause::AfterTheEnd => self.more_after_the_end().into(),
            Cause::NotPlayable => self.not_playable().into(),
            Cause::TooNested(most) => self.too_nested(*most),
            Cause::OtherFormat(name) => {
                self.sentences([self.other_format(name), self.formats_read().into()])
            }
            Cause::UnknownFormat(word) => self.sentences([
                self.unknown_format(&excerpt(word)),
                self.formats_read().into(),
            ]),
            Cause::NoGames => self.no_games().into(),
            Cause::CannotHold(format) => self.cannot_hold(format.id()),
            Cause::CannotEncode(character, encoding) => {
                self.cannot_encode(&printable(&character.to_string()), encoding)
            }
            Cause::System(kind) => self.cannot_read(&self.system_error(*kind)),
            // The parsers speak English only; the line's number says most of it.
            Cause::Syntax(_) if self.language == Language::Chinese => {
                self.bad_syntax(self.wrong_form())
            }
            Cause::TooLargeAsText(limit) => self.too_large_as_text(limit / 1_000_000),
            Cause::PartTooLarge(limit) => self.part_too_large(limit / 1_000_000),
            Cause::TooLarge(limit) => self.too_large(limit / 1_000_000),
            Cause::NotText => self.not_text().into(),
            Cause::Empty => self.file_empty().into(),
            Cause::Missing(field) => self.field_missing(field),
            Cause::NewerVersion(version) => self.newer_version(*version),
            Cause::Syntax(words) => self.bad_syntax(&printable(
                &words
                    .replace('\n', "; ")
                    .chars()
                    .take(160)
                    .collect::<String>(),
            )),
            Cause::NotAMove(word) => self.word_is_not_a_move(&excerpt(word)),
            Cause::BranchTooLate => self.branch_too_late(MAX_BRANCH_DEPTH),
            Cause::TooManyChoices => self.too_many_choices(MAX_CHOICES),
            Cause::TooManyGames => self.too_many_games(MAX_GAMES),
            Cause::OtherBoard(variant, rows, cols) => {
                self.other_board(variant.variant().id(), *rows, *cols)
            }
            Cause::Unsuited(flag, variant) => self.unsuited(flag, variant.variant().id()),
            Cause::Illegal(IllegalMove::Basic(MoveError::OffBoard(cell))) => {
                self.off_this_board(self.name(*cell))
            }
            Cause::IllegalAsWritten(IllegalMove::Basic(MoveError::OffBoard(_)), name) => {
                self.off_this_board(*name)
            }
            Cause::IllegalAsWritten(error, name) => self.move_error_at(*error, |_| *name),
            Cause::Illegal(error) => self.move_error(*error),
            Cause::Board(RulesetError::Side(side)) => self.bad_side(*side),
            Cause::Board(RulesetError::WinLength { win, longest }) => {
                self.bad_win_length(*win, *longest)
            }
            Cause::UnknownRule(rule) => self.unknown_rule(rule),
            Cause::KeyClash(key, job) => self.key_clash(&key.to_string(), job),
            Cause::NotKeys(job, 1) => self.not_keys(job),
            Cause::NotKeys(job, count) => self.not_so_many_keys(job, *count),
            Cause::UnknownField(field) => self.unknown_field(&excerpt(field)),
            Cause::RepeatedField(field) => self.repeated_field(&excerpt(field)),
            Cause::BadValue { field, value } => self.bad_value(&excerpt(field), &excerpt(value)),
            Cause::WrongResult => self.wrong_result().into(),
        }
    }
}
