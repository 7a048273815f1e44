//! Resolves the `package://NAME/PATH` addresses of ROS to files, without a ROS installation.

use crate::parse::text;
use std::path::{Path, PathBuf};

/// The name that a folder's `package.xml` gives it.
fn declared_name(folder: &Path) -> Option<String> {
    let text = text::decode(&text::read(&folder.join("package.xml"), 1).ok()?);
    Some(text.split_once("<name>")?.1.split_once("</name>")?.0.trim().into())
}

/// A file of a package.
pub(crate) struct Found {
    pub path: PathBuf,
    /// The folder that was taken for the package, if neither its name nor a `package.xml` says that it is that.
    pub guessed: Option<PathBuf>,
}

/// Looks for `file` of `package` in and around the `folder` of a URDF.
pub(crate) fn find(folder: &Path, package: &str, file: &str) -> Option<Found> {
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    let holds = |root: &PathBuf| root.join(file).is_file();
    let named = folder.ancestors().map(|around| around.join(package));
    let own = folder.ancestors().find_map(|around| Some((around, declared_name(around)?)));
    // A package's folder may have any name, so the `package.xml` of each folder beside the URDF's own package is read
    // too.
    let beside =
        own.iter().filter_map(|(root, _)| root.parent()?.read_dir().ok()).flatten().flatten();
    let declared = beside
        .map(|entry| entry.path())
        .filter(|root| declared_name(root).as_deref() == Some(package));
    if let Some(root) = named.chain(declared).find(holds) {
        return Some(Found { path: root.join(file), guessed: None });
    }
    // As a last resort, take any enclosing folder that holds the file, because a downloaded package is often renamed
    // and often lacks its `package.xml`.
    let root = folder
        .ancestors()
        .map(Path::to_owned)
        .filter(|root| declared_name(root).is_none())
        .find(holds)?;
    Some(Found { path: root.join(file), guessed: Some(root) })
}
