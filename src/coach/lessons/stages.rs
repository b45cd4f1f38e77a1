//! The positions and goals of the lessons. The first player moves in every task, and each stage starts with its easiest
//! task.

use super::LessonGoal::{self, Catch, Guard, Reach, Save, Trap, Try};
use super::LessonStage;

const fn stage(name: &'static str, tasks: &'static [(&'static str, LessonGoal<&'static str>)]) -> LessonStage {
    LessonStage { name, tasks }
}

#[rustfmt::skip]
pub(crate) const STAGES: [LessonStage; 13] = [
    stage("chick", &[
        ("l2/3/3/L1C b -", Reach("1c")),
        ("l2/3/2C/L2 b -", Reach("1b")),
        ("2l/3/C1C/1L1 b -", Reach("3b")),
    ]),
    stage("giraffe", &[
        ("l2/3/2G/L2 b -", Reach("1b")),
        ("l2/3/1G1/L2 b -", Reach("1c")),
        ("l2/2G/3/L2 b -", Reach("1c")),
    ]),
    stage("elephant", &[
        ("l2/3/1E1/L2 b -", Reach("1b")),
        ("l2/3/1E1/L2 b -", Reach("1d")),
        ("2l/3/1E1/2L b -", Reach("3b")),
    ]),
    stage("lion", &[
        ("l2/3/3/1L1 b -", Reach("2c")),
        ("l2/3/2L/3 b -", Reach("2d")),
        ("2l/3/1L1/3 b -", Reach("3c")),
    ]),
    stage("capture", &[
        ("l2/2c/2C/L2 b -", Reach("1b")),
        ("l2/3/1Ge/L2 b -", Reach("1c")),
        ("l2/2g/1EC/L2 b -", Reach("1b")),
    ]),
    stage("hen", &[
        ("l2/2C/3/L2 b -", Reach("1a")),
        ("l2/3/1+C1/L2 b -", Reach("1b")),
        ("l2/3/1+C1/L2 b -", Reach("1c")),
        ("2+C/l2/3/2L b -", Reach("1b")),
    ]),
    stage("drop", &[
        ("l2/3/3/L2 b G", Reach("1b")),
        ("l2/3/3/L2 b C", Reach("1c")),
        ("2l/3/3/2L b E", Reach("3a")),
    ]),
    stage("catch", &[
        ("1l1/1C1/3/L2 b -", Catch),
        ("3/l2/1E1/2L b -", Catch),
        ("1lG/3/1C1/L1E b -", Catch),
    ]),
    stage("save", &[
        ("l1G/1c1/1gC/1L1 b -", Save),
        ("l2/2G/Ge1/2L b -", Save),
        ("2l/1c1/1L1/E2 b C", Save),
    ]),
    stage("guard", &[
        ("l2/2g/2E/L2 b -", Guard("1c")),
        ("l1c/1C1/3/E1L b -", Guard("2b")),
        ("c1l/1G1/3/1L1 b E", Guard("2b")),
    ]),
    stage("try", &[
        ("l2/2L/3/3 b -", Try),
        ("2l/L2/3/1G1 b -", Try),
        ("l1e/2L/3/1C1 b -", Try),
    ]),
    stage("stop_try", &[
        ("3/3/l1L/2G b -", Save),
        ("2c/G2/L1l/E2 b -", Save),
        ("3/3/L1l/3 b G", Save),
    ]),
    stage("trap", &[
        ("l1G/c1E/3/2L b -", Trap),
        ("lc1/3/C2/L2 b G", Trap),
        ("1lc/C2/LG1/3 b -", Trap),
    ]),
];
