use crate::error::Result;
use crate::platform::native::{FileDriver, ReadFile};
use crescent_assets::{Catalog, import::import_game};
use std::{path::Path, rc::Rc};

/// A game's source folder, imported as an export would import it.
#[derive(Clone)]
pub(crate) struct GameFolder {
    pub catalog: Rc<Catalog>,
    pub read: ReadFile,
    pub warnings: Vec<String>,
}

impl GameFolder {
    pub fn open(folder: &Path) -> Result<Self> {
        let game = import_game(folder)?;
        let files = game.files;
        Ok(Self {
            catalog: Rc::new(game.catalog),
            read: Rc::new(move |index| Ok(files[index].clone())),
            warnings: game.warnings,
        })
    }

    pub fn file_driver(&self) -> FileDriver {
        FileDriver::new(self.catalog.clone(), self.read.clone())
    }
}
