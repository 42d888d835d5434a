//! The browser's list of drivers.

use super::services::Services;
use super::system_text::SystemTextDriver;
use crate::host::Launch;
use crate::platform::driver::Driver;
use crate::platform::on_demand::OnDemand;
use crate::platform::storage::StorageDriver;

/// The drivers of one run. A driver may add to the `launch` what `Game::start` must find there.
pub(super) fn drivers(services: &Services, launch: &mut Launch) -> Vec<Box<dyn Driver>> {
    let storage = StorageDriver::open(services.page.shelf(), launch);
    #[cfg(feature = "dev")]
    let storage = super::dev::SharedStorage::new(storage);
    launch.storage_lasts &= services.page.shelf().lasts();
    let mut drivers: Vec<Box<dyn Driver>> = vec![
        Box::new(storage),
        Box::new(OnDemand::new(services.clone())),
        Box::new(SystemTextDriver(services.clone())),
    ];
    drivers.extend(super::BACKEND.get().and_then(|new| new(services, launch)));
    drivers
}
