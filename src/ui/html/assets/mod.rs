//! The style sheets and the scripts. The offline page's builder reads this list too.

pub const ICON: &str = include_str!("icon.svg");

pub const STYLE: &str = concat!(
    include_str!("style/base.css"),
    include_str!("style/boards.css"),
    include_str!("style/play.css"),
    include_str!("style/pages.css"),
    include_str!("style/forms.css"),
    include_str!("style/packs.css"),
    include_str!("style/class.css"),
    include_str!("style/book.css"),
    include_str!("style/contrast.css"),
);

/// The page's script, whose files share one scope. Each front end appends its own `transport`.
pub const SCRIPT: &str = concat!(
    include_str!("script/page.js"),
    include_str!("script/motion.js"),
    include_str!("script/overflow.js"),
    include_str!("script/requests.js"),
    include_str!("script/taps.js"),
    include_str!("script/share.js"),
    include_str!("script/keys.js"),
);

pub const WORKSHEET_STYLE: &str = include_str!("worksheet.css");
