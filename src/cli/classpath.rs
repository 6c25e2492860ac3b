//! The option of the commands that only read code.

use crate::tools::survey::Surroundings;

#[derive(clap::Args)]
pub(super) struct Classpath {
    /// More folders in which `require` looks, separated as in PATH (also -cp)
    #[arg(long, value_name = "DIRS")]
    classpath: Option<String>,
}

impl Classpath {
    pub(super) fn surroundings(&self, file: &std::path::Path) -> Surroundings {
        let classpath = self.classpath.iter().flat_map(std::env::split_paths).collect();
        Surroundings {
            classpath,
            outline: super::assignment::usual_outline().around(file),
            within: None,
        }
    }
}
