//! What `noughts solve` and `noughts move` say.

use super::Text;
use crate::engine::Value;
use crate::rules::{Cell, Mark};

phrases! {
    in_move(number: usize, cause: &str) => "move {number}: {cause}", "第 {number} 步：{cause}";
    solving(nodes: u64, seconds: u64, limit: u64) => "solving: {nodes} nodes, {seconds} s of {limit}", "求解中：{nodes} 个节点，{seconds} / {limit} 秒";
    value_unknown => "unknown", "未知";
    out_of_time => "unknown: no proof within the time limit (see --time)", "未知：在时限内没有得到证明（见 --time）";
    value_for(value: &str, mark: Mark) => "{value} for {mark}", "{mark} {value}";
    best_move(cell: Cell) => "best: {cell}", "最佳：{cell}";
    winning_line(cells: &str) => "line: {cells}", "走法：{cells}";
nodes(count: u64) => "nodes: {count}", "节点：{count}";
}

impl Text {
    pub fn value(self, value: Option<Value>) -> &'static str {
        match value {
            Some(Value::Win) => self.value_win(),
            Some(Value::Draw) => self.value_draw(),
            Some(Value::Loss) => self.value_loss(),
            None => self.value_unknown(),
        }
    }

    pub fn solved_value(self, value: Option<Value>, to_move: Mark) -> String {
        match value {
            None => self.out_of_time().into(),
            Some(Value::Draw) => self.value_draw().into(),
            Some(_) => self.value_for(self.value(value), to_move),
        }
    }
}
