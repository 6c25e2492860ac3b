//! Reader conditionals: `#?(:clj this :cljs that)` reads as the branch for this platform.

use super::Conditionals;
use super::lower::Lowering;
use super::syntax::{Kind, Node};
use crate::value::{Result, Value, print};

impl Lowering<'_> {
    /// The forms that a conditional stands for: one, none, or with `#?@` any number.
    pub(super) fn conditional(&mut self, node: &Node) -> Result<Vec<Value>> {
        if self.options.conditionals == Conditionals::Forbid {
            return Err(self.refuse(node, "Conditional read not allowed"));
        }
        let Some(body) = node.forms().next().filter(|body| body.kind == Kind::List) else {
            return Err(self.refuse(node, "read-cond body must be a list"));
        };
        let splices = node.kind == Kind::ConditionalSplice;
        if self.options.conditionals == Conditionals::Preserve {
            let branches = Value::list(self.preserved(&body.children)?);
            return Ok(vec![
                self.resolver.construct("reader-conditional", &mut [branches, splices.into()])?,
            ]);
        }
        let Some(chosen) = self.choose(body)? else { return Ok(Vec::new()) };
        let mut forms = self.forms(std::slice::from_ref(chosen))?;
        match forms.pop_if(|_| splices) {
            None => Ok(forms),
            Some(items) if items.is_sequential() => items.into_vec(),
            Some(_) => Err(self.refuse(
                node,
                "Spliced form list in read-cond-splicing must implement java.util.List",
            )),
        }
    }

    /// The first branch whose feature this platform has.
    fn choose<'tree>(&mut self, body: &'tree Node) -> Result<Option<&'tree Node>> {
        let mut parts = body.forms();
        while let Some(written) = parts.next() {
            let feature = self.forms(std::slice::from_ref(written))?.pop().unwrap_or_default();
            let Value::Keyword(keyword) = &feature else {
                return Err(self.refuse(
                    written,
                    format!("Feature should be a keyword: {}", print::brief(&feature)),
                ));
            };
            let is_asked_for =
                |extra: &Value| matches!(extra, Value::Keyword(extra) if extra == keyword);
            let is_ours = match self.text(written) {
                ":falken" | ":clj" | ":default" => true,
                name @ (":else" | ":none") => {
                    return Err(self.refuse(written, format!("Feature name {name} is reserved.")));
                }
                _ => self.options.features.iter().any(is_asked_for),
            };
            match parts.next() {
                Some(branch) if is_ours => {
                    parts.try_for_each(|other| self.skip(other))?;
                    return Ok(Some(branch));
                }
                None if is_ours => {
                    return Err(self.refuse(body, "read-cond requires an even number of forms."));
                }
                other => other.into_iter().try_for_each(|other| self.skip(other))?,
            }
        }
        Ok(None)
    }

    /// A branch for another platform must be readable too.
    fn skip(&mut self, branch: &Node) -> Result<()> {
        self.preserved(std::slice::from_ref(branch)).map(drop)
    }

    fn preserved(&mut self, nodes: &[Node]) -> Result<Vec<Value>> {
        let outer = std::mem::replace(&mut self.keeps_tags, true);
        let forms = self.forms(nodes);
        self.keeps_tags = outer;
        forms
    }
}
