//! The units of a raster's coordinates and heights, from its coordinate system.

const FOOT: f64 = 0.3048;
const SURVEY_FOOT: f64 = 1200.0 / 3937.0;

// The codes of the projected and the vertical coordinate systems that are not in metres, by the EPSG Dataset (IOGP,
// version 12.029). A GeoTIFF of version 1.1 names its system by such a code alone.
const IN_FEET: &str = "\
    2222-2224 2251-2253 2256 2265-2266 2269-2270 2273 2280-2282 2867-2869 2896-2898 2901 2909-2910 2913-2914 \
    2921-2923 2992 2994 3080 3359 3361 3479 3481 3483 3588 3590 3593 3605 3634 3636 3644 3646 3648 3656 3676 3679 \
    3682 5588 5614 6128-6141 6391 6405 6407 6409 6494 6496 6499 6515 6545 6547 6557 6559 6561 6570 6785 6787 6789 \
    6791 6793 6795 6797 6799 6801 6803 6805 6807 6809 6811 6813 6815 6817 6819 6821 6823 6825 6827 6829 6831 6833 \
    6835 6837 6839 6841 6843 6845 6847 6849 6851 6853 6855 6857 6859 6861 6863 6868 6885 6887 7119-7127 8050-8051 \
    8065-8068 8228 8312 8314 8316 8318 8320 8322 8324 8326 8328 8330 8332 8334 8336 8338 8340 8342 8344 8346 8348 \
    8897 10980-10987 20050";
const IN_SURVEY_FEET: &str = "\
    2155 2194 2204 2225-2250 2254-2255 2257-2264 2267-2268 2271-2272 2274-2279 2283-2289 2870-2895 2899-2900 \
    2902-2908 2911-2912 2915-2920 2924-2930 2964-2968 3089 3091 3102 3363 3365 3404 3417-3438 3441-3446 3451-3459 \
    3485 3487 3490 3492 3494 3496 3498 3500 3502 3504 3506 3508 3510 3512 3515 3517 3519 3521 3523 3525 3527 3529 \
    3531 3533 3535 3537 3539 3541 3543 3545 3547 3549 3551 3553 3560-3570 3582 3584 3586 3598 3600 3608 3610 3612 \
    3614 3616 3618 3620 3622 3624 3626 3628 3630 3632 3640 3642 3650 3652 3654 3658 3660 3662 3664 3668 3670 3672 \
    3674 3677 3680 3683 3686 3688 3690 3692 3696 3698 3700 3728-3739 3753-3760 3991-3992 4217 4399-4413 4418-4433 \
    4438-4439 4455-4457 5623-5625 5646 5654-5655 5702 6200-6202 6358-6360 6411 6413 6416 6418 6420 6422 6424 6426 \
    6428 6430 6432 6434 6436 6438 6441 6443 6445 6447 6449 6451 6453 6455 6457 6459 6461 6463 6465 6467 6469 6471 \
    6473 6475 6477 6479 6484 6486 6488 6490 6492 6501 6503 6505 6507 6510 6517 6519 6521 6523 6525 6527 6529 6531 \
    6533 6535 6537 6539 6541 6543 6549 6551 6553 6555 6563 6565 6568 6572 6574 6576 6578 6582 6584 6586 6588 6590 \
    6593 6595 6597 6599 6601 6603 6605 6607 6609 6612 6614 6616 6618 6625-6627 6633 6880 6923 6925 6966 6997 \
    7057-7070 7128 7132 7258 7260 7262 7264 7266 7268 7270 7272 7274 7276 7278 7280 7282 7284 7286 7288 7290 7292 \
    7294 7296 7298 7300 7302 7304 7306 7308 7310 7312 7314 7316 7318 7320 7322 7324 7326 7328 7330 7332 7334 7336 \
    7338 7340 7342 7344 7346 7348 7350 7352 7354 7356 7358 7360 7362 7364 7366 7368 7370 7587-7645 8035-8036 \
    8052-8053 8091 8093 8096 8098 8100 8102 8104 8106 8108 8110 8112 8114 8116 8118 8120 8122 8124 8126 8128 8130 \
    8132 8134 8136 8138 8140 8142 8144 8146 8148 8150 8152 8154 8156 8158 8160 8162 8164 8166 8168 8170 8172 8177 \
    8180 8182 8185 8189 8193 8197 8200 8202 8204 8206 8208 8210 8213 8216 8220 8224 8226 8380 8382 8384 8387 \
    8518-8540 9748-9749 10481 10516 10622 10911-10916 10919 23301-23333 26729-26813 26847-26870 32001-32058 \
    32064-32077 32099 32164-32167 32664-32667";
const IN_OTHER_UNITS: &str = "\
    2066 2136 2159-2160 2314 3139-3140 3167 3407 5472 5589 5754 22300 24100 24370-24374 24382 24571 27291-27292 \
    29371-29385 29871-29872 30200";
/// The codes of the Mercator and equirectangular maps of the world, whose lengths are true only at the equator.
const STRETCHED: &str = "3349 3395 3785-3786 3832 3857 4087-4088 32662-32663";

/// What a file says of the unit of some of its numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stated {
    #[default]
    Nothing,
    /// A length of so many metres.
    Length(f64),
    /// A length that is not known here.
    OtherLength,
    /// Degrees of longitude and latitude.
    Degrees,
    /// Those of a projection that stretches the ground.
    Stretched,
}

impl Stated {
    /// The unit that has this EPSG code.
    pub(super) fn of_unit_code(code: u16) -> Self {
        match code {
            9001 => Self::Length(1.0),
            9002 => Self::Length(FOOT),
            9003 => Self::Length(SURVEY_FOOT),
            _ => Self::OtherLength,
        }
    }

    /// The unit of the coordinate system that has this EPSG code.
    pub(super) fn of_system_code(code: u16) -> Self {
        let is_in = |list: &str| {
            list.split(' ').any(|range| {
                let (first, last) = range.split_once('-').unwrap_or((range, range));
                matches!((first.parse(), last.parse()), (Ok(first), Ok(last)) if (first..=last).contains(&code))
            })
        };
        match code {
            // These stand for an unknown system, and one that the file defines.
            0 | 32767.. => Self::Nothing,
            _ if is_in(STRETCHED) => Self::Stretched,
            _ if is_in(IN_FEET) => Self::Length(FOOT),
            _ if is_in(IN_SURVEY_FEET) => Self::Length(SURVEY_FOOT),
            _ if is_in(IN_OTHER_UNITS) => Self::OtherLength,
            _ => Self::Length(1.0),
        }
    }

    /// The unit that has this name.
    pub(super) fn of_name(name: &str) -> Self {
        match name.trim().to_lowercase().replace(['_', '-'], " ").as_str() {
            "" | "no" | "none" | "unknown" | "unspecified" => Self::Nothing,
            "m" | "metre" | "metres" | "meter" | "meters" => Self::Length(1.0),
            "dm" => Self::Length(0.1),
            "cm" => Self::Length(0.01),
            "mm" => Self::Length(0.001),
            "ft" | "foot" | "feet" | "international foot" => Self::Length(FOOT),
            "us survey foot" | "us survey feet" | "foot us" | "ftus" | "us ft" => {
                Self::Length(SURVEY_FOOT)
            }
            "dd" | "ds" => Self::Degrees,
            _ => Self::OtherLength,
        }
    }

    /// This, unless it says nothing.
    pub(super) fn or(self, other: Self) -> Self {
        if self == Self::Nothing { other } else { self }
    }
}

/// What a file says of its units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Units {
    pub coordinates: Stated,
    pub heights: Stated,
}

impl Units {
    /// Those of the text of a `.prj` file: well-known text (WKT), or the keys and values that ArcInfo wrote.
    pub(super) fn of_prj(text: &str) -> Self {
        let text = text.to_uppercase();
        if !text.contains('[') {
            let value = |key| {
                text.lines().find_map(|line| line.trim().strip_prefix(key)).unwrap_or_default()
            };
            // ArcInfo's feet are survey feet.
            let unit = |key| Stated::of_name(&value(key).replace("FEET", "FTUS"));
            let is_geographic = value("PROJECTION").trim() == "GEOGRAPHIC";
            return Self {
                coordinates: if is_geographic { Stated::Degrees } else { unit("UNITS") },
                heights: unit("ZUNITS"),
            };
        }
        // A system's own unit is the last that it lists, as in `UNIT["Foot_US",0.3048006096012192]`.
        let last_unit = |system: &str| {
            let size =
                system.rsplit_once("UNIT[").and_then(|(_, unit)| unit.split([',', ']']).nth(1));
            size.and_then(|size| size.trim().parse().ok()).map_or(Stated::Nothing, Stated::Length)
        };
        let vertical =
            ["VERTCS[", "VERT_CS[", "VERTCRS["].into_iter().find_map(|word| text.split_once(word));
        let (horizontal, vertical) = vertical.unwrap_or((&text, ""));
        let has = |words: &[&str]| words.iter().any(|word| horizontal.contains(word));
        let coordinates = match has(&["PROJCS[", "PROJCRS["]) {
            false if has(&["GEOGCS[", "GEOGCRS[", "GEODCRS["]) => Stated::Degrees,
            _ if has(&[
                "AUXILIARY_SPHERE",
                "PSEUDO-MERCATOR",
                "WEB_MERCATOR",
                "WORLD_MERCATOR",
                "WORLD MERCATOR",
            ]) =>
            {
                Stated::Stretched
            }
            _ => last_unit(horizontal),
        };
        Self { coordinates, heights: last_unit(vertical) }
    }
}
