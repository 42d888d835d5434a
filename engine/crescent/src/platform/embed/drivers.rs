//! The services of an embedded game.

use super::invites::Invites;
use crate::host::Launch;
use crate::platform::driver::{Driver, Drivers};
use crate::platform::native::{FileDriver, ReadFile, net_drivers_over, transport};
use crate::platform::on_demand::OnDemand;
use crescent_assets::Catalog;
use std::{path::Path, rc::Rc};

#[cfg(desktop)]
use crate::platform::native::SystemTextDriver;
#[cfg(not(desktop))]
use phone_text::SystemTextDriver;

/// They fill in their part of `launch`. `storage` is the folder that all of a host's games share.
pub(super) fn drivers(
    catalog: &Rc<Catalog>,
    read: &ReadFile,
    storage: Option<&Path>,
    invites: &Invites,
    launch: &mut Launch,
) -> Drivers {
    let mut drivers: Vec<Box<dyn Driver>> = vec![
        Box::new(FileDriver::new(catalog.clone(), read.clone())),
        Box::new(OnDemand::new(read.clone())),
        Box::new(SystemTextDriver::default()),
    ];
    match storage {
        Some(folder) => drivers.extend(net_drivers_over(
            || invites.divert(transport()),
            &folder.join(&catalog.id),
            catalog.backend_url.as_deref(),
            launch,
        )),
        None => launch.storage_lasts = false,
    }
    Drivers::new(drivers)
}

/// A phone draws other scripts itself: its emoji and Chinese fonts are in formats that only it reads.
#[cfg(not(desktop))]
mod phone_text {
    use crate::host::{Event, Request, TextEvent, TextRequest};
    #[cfg(target_os = "android")]
    use crate::platform::android::AndroidFonts as Fonts;
    #[cfg(target_os = "ios")]
    use crate::platform::ios::UiKitFonts as Fonts;

    #[derive(Default)]
    pub struct SystemTextDriver(Option<Event>);

    impl super::Driver for SystemTextDriver {
        fn request(&mut self, request: &Request) {
            if let Request::Text(TextRequest::SystemFonts) = request {
                self.0 = Some(Event::Text(TextEvent::SystemFonts(std::rc::Rc::new(Fonts))));
            }
        }

        fn poll(&mut self, events: &mut Vec<Event>) {
            events.extend(self.0.take());
        }
    }
}
