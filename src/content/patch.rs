//! JSON merge patches (RFC 7396), made strict.

use serde_json::Value;

use super::problem::Faults;
use crate::base::text::advice;

/// Merges a patch into the content, and reports each key that it deletes but that is not there.
pub(super) fn apply(content: &mut Value, patch: &Value, faults: &mut Faults) {
    check_deletions(content, patch, faults);
    json_patch::merge(content, patch);
}

fn check_deletions(target: &Value, patch: &Value, faults: &mut Faults) {
    let mut changes: Vec<_> = patch.as_object().into_iter().flatten().collect();
    changes.sort_by_key(|&(key, _)| key);
    for (key, change) in changes {
        // A choice written as a bare name is short for an object with that one key.
        let is_there = target.get(key).is_some()
            || target.as_str().is_some_and(|name| name.to_lowercase() == *key);
        if change.is_null() && !is_there {
            let keys = target.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
            faults.add(&[key], || format!("there is no `{key}` to delete; {}", advice(key, keys)));
        }
        faults.path.push(key.clone());
        check_deletions(&target[key], change, faults);
        faults.path.pop();
    }
}
