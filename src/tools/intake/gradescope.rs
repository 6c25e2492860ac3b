//! Reads the students out of Gradescope's `submission_metadata.yml`.

use jiff::Timestamp;
use yaml_rust2::{Yaml, YamlLoader};

use super::Item;
use crate::tools::files::{file_name, folder_of};
use crate::tools::grade::Assignment;
use crate::tools::grade::entry::{Platform, Student};

pub(super) const METADATA: &str = "submission_metadata.yml";

pub(super) struct Roster {
    submissions: Yaml,
    due: Option<i64>,
}

impl Roster {
    /// It is empty unless the items are the folders of an export.
    pub(super) fn beside(items: &[Item], assignment: &Assignment) -> Roster {
        let text = items
            .iter()
            .find_map(|it| std::fs::read_to_string(folder_of(&it.real).join(METADATA)).ok());
        let documents =
            text.and_then(|it| YamlLoader::load_from_str(it.trim_start_matches('\u{FEFF}')).ok());
        let submissions = documents.and_then(|it| it.into_iter().next()).unwrap_or(Yaml::Null);
        Roster { submissions, due: assignment.spec.late.as_ref().and_then(|late| late.due) }
    }

    pub(super) fn student(&self, item: &Item) -> Option<Student> {
        let submission = &self.submissions[&*file_name(&item.real)];
        let submitters = submission[":submitters"].as_vec()?;
        let all = |key: &str| {
            let text =
                |it: &Yaml| it.as_str().map(str::to_owned).or(it.as_i64().map(|it| it.to_string()));
            let values: Vec<_> = submitters.iter().filter_map(|it| text(&it[key])).collect();
            (!values.is_empty()).then(|| values.join(", "))
        };
        // Ruby puts a space before the zone.
        let handed_in = submission[":created_at"].as_str().and_then(|it| {
            let (time, zone) =
                it.rsplit_once(' ').filter(|(time, _)| time.contains(':')).unwrap_or((it, ""));
            format!("{time}{zone}").parse::<Timestamp>().ok()
        });
        Some(Student {
            name: all(":name"),
            id: all(":sid")
                .or_else(|| file_name(&item.real).strip_prefix("submission_").map(str::to_owned)),
            late: handed_in.zip(self.due).map(|(time, due)| time.as_second() > due),
            platform: all(":sid").map(|_| Platform::Gradescope),
        })
    }
}
