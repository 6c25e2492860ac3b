//! Finds the groups of nodes that all reach each other, by Kosaraju's method.

/// For each node, one member of its group. `edges` has the nodes that each leads to.
pub(super) fn components(edges: &[&[usize]]) -> Vec<usize> {
    let (mut finished, mut is_seen) = (Vec::new(), vec![false; edges.len()]);
    let mut users = vec![Vec::new(); edges.len()];
    let mut waiting: Vec<_> = (0..edges.len()).map(|index| (index, false)).collect();
    while let Some((index, is_finished)) = waiting.pop() {
        if is_finished {
            finished.push(index);
        } else if !std::mem::replace(&mut is_seen[index], true) {
            waiting.push((index, true));
            for &used in edges[index] {
                users[used].push(index);
                waiting.push((used, false));
            }
        }
    }
    let mut components = vec![None; edges.len()];
    for &leader in finished.iter().rev() {
        let mut waiting = vec![leader];
        while let Some(index) = waiting.pop() {
            if components[index].is_none() {
                components[index] = Some(leader);
                waiting.extend(&users[index]);
            }
        }
    }
    components.into_iter().flatten().collect()
}
