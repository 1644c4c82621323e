//! The search's constants. They are tuned together, by games: see the `tune_search` example.
//!
//! A depth or a reduction is in sixteenths of a ply, and a weight in 256ths.

/// Declares each constant with its value, and with a change that is just large enough to matter.
macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $step:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        #[cfg(feature = "internals")]
        impl Tuning {
            /// Each constant, with its name and its step.
            pub fn constants(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

tuning! {
    /// Half the width of the first aspiration window round the last iteration's score.
    aspiration_window = 29, 15;
    /// Like a check extension: answering a fork threat leaves few moves, so it costs less depth.
    defence_extension = 15, 3;
    /// How far below depth zero the search goes on while there is such a threat.
    threatened_overrun = 2, 5;
    /// Internal iterative reduction: from this depth, a node with no table move loses a ply.
    min_iir_depth = 105, 20;

    /// Singular extension: the table's move is searched deeper when no other comes near it.
    singular_extension = 9, 4;
    min_singular_depth = 161, 20;
    /// The weight of the depth in how far below it every other move must stay.
    singular_margin_weight = 10, 12;

    /// Reverse futility pruning: how far above beta the score must be.
    futility_margin = -10, 15;
    futility_per_ply = 61, 9;
    /// Razoring: how far below alpha it must be.
    razoring_margin = 360, 50;
    razoring_per_ply = 195, 45;

    /// Null move pruning: how far above beta the score must be, and how much depth a pass saves.
    null_move_margin = 59, 25;
    min_null_move_depth = 95, 14;
    null_move_reduction = 55, 12;

    /// Late move pruning: how many moves are searched, in sixteenths.
    late_move_count = 42, 12;
    late_move_count_per_ply = 17, 10;
    /// And how far short of the best move's policy score they may fall.
    late_move_shortfall = 85, 35;
    late_move_shortfall_per_ply = 66, 18;

    /// Late move reduction: the weight of the product of the logarithms of the rank and the depth.
    lateness_weight = 57, 10;
    /// The weight of the move's shortfall.
    shortfall_weight = 25, 7;
    /// The weight of how far the static score is below alpha.
    deficit_weight = 17, 5;
    /// What the kind of node adds.
    pv_node_reduction = -6, 4;
    cut_node_reduction = 6, 4;
    all_node_reduction = 3, 4;
    /// What the kind of move adds. A four seldom does more than put off what is coming.
    four_reduction = 21, 8;
    building_four_reduction = 15, 6;
    defence_reduction = 3, 4;
    /// Hindsight extension: the weight of how far the static score after a reduced move is below beta.
    hindsight_weight = 10, 12;

    /// What the search's own experience adds to a move's policy score.
    counter_bonus = 51, 22;
    killer_bonus = 64, 16;
    /// The weight of each history.
    cell_history_weight = 16, 25;
    shape_history_weight = 72, 25;
    gain_history_weight = 198, 45;
    correction_weight = 45, 25;
    /// The typical loss of static score after a node's best move, since the turn passes.
    usual_loss = 52, 30;
}
