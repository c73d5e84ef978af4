//! Days and instants as numbers since 1970, and as text in the form of ISO 8601.

pub const NANOSECONDS_PER_DAY: i128 = 86_400 * NANOSECONDS_PER_SECOND;
const NANOSECONDS_PER_SECOND: i128 = 1_000_000_000;

/// The calendar repeats after 400 years, which have this many days.
const DAYS_PER_ERA: i128 = 146_097;
/// The days from 0000-03-01 to 1970-01-01.
const EPOCH: i128 = 719_468;

/// The number of a date. Years are counted from March here, so that a leap day comes last in its year.
fn day_number(year: i128, month: i128, day: i128) -> i128 {
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    365 * year + leap_days + (153 * month + 2) / 5 + day - 1 - EPOCH
}

pub fn date_text(days: i128) -> String {
    // By the mean length of a year, this is never too early, and at most two years too late.
    let mut year = 1971 + (days * 400).div_euclid(DAYS_PER_ERA);
    while day_number(year, 1, 1) > days {
        year -= 1;
    }
    let month = (1..=12).rfind(|&month| day_number(year, month, 1) <= days).unwrap_or(1);
    format!("{year:04}-{month:02}-{:02}", days - day_number(year, month, 1) + 1)
}

pub fn time_text(nanoseconds: i128) -> String {
    let (seconds, fraction) =
        (nanoseconds / NANOSECONDS_PER_SECOND, nanoseconds % NANOSECONDS_PER_SECOND);
    let fraction = format!(".{fraction:09}");
    let fraction = fraction.trim_end_matches("000").trim_end_matches('.');
    format!("{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

pub fn instant_text(nanoseconds: i128, is_utc: bool) -> String {
    let date = date_text(nanoseconds.div_euclid(NANOSECONDS_PER_DAY));
    let time = time_text(nanoseconds.rem_euclid(NANOSECONDS_PER_DAY));
    format!("{date}T{time}{}", if is_utc { "Z" } else { "" })
}

/// The number that is written with exactly `count` digits, if it is below `limit`.
fn digits(text: &str, count: usize, limit: i128) -> Option<i128> {
    let is_plain = text.len() == count && text.bytes().all(|byte| byte.is_ascii_digit());
    is_plain.then(|| text.parse().ok())?.filter(|&number| number < limit)
}

/// The number of a day such as `2024-02-29`. `None` if there is no such day.
pub fn parse_date(text: &str) -> Option<i128> {
    let (year, rest) = text.split_once('-')?;
    let (month, day) = rest.split_once('-')?;
    let (year, month, day) = (digits(year, 4, 10_000)?, digits(month, 2, 13)?, digits(day, 2, 32)?);
    let number = day_number(year, month, day);
    (month > 0 && day > 0 && number < day_number(year, month + 1, 1)).then_some(number)
}

/// The nanoseconds of an instant such as `2024-02-29T13:30:00.5+01:00`, and whether it has a zone.
/// A date alone stands for its midnight. `None` if there is no such instant.
pub fn parse_instant(text: &str) -> Option<(i128, bool)> {
    let (date, rest) = text.split_once(['T', ' ']).unwrap_or((text, "00:00"));
    let midnight = parse_date(date)? * NANOSECONDS_PER_DAY;
    let (time, zone) = rest.split_at(rest.find(['Z', '+', '-']).unwrap_or(rest.len()));
    let ahead = match zone.split_at_checked(1) {
        None | Some(("Z", "")) => 0,
        Some(("+", offset)) => parse_offset(offset)?,
        Some(("-", offset)) => -parse_offset(offset)?,
        Some(_) => return None,
    };
    Some((midnight + parse_time(time)? - ahead, !zone.is_empty()))
}

/// The nanoseconds in `13:30`, `13:30:00` or `13:30:00.5`.
fn parse_time(text: &str) -> Option<i128> {
    let (hours, rest) = text.split_once(':')?;
    let (minutes, rest) = rest.split_once(':').unwrap_or((rest, "00"));
    let (seconds, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
    let scale = 10_i128.pow(9_usize.checked_sub(fraction.len())? as u32);
    let fraction = digits(fraction, fraction.len(), NANOSECONDS_PER_SECOND)? * scale;
    let seconds = digits(seconds, 2, 60)? * NANOSECONDS_PER_SECOND;
    Some(hours_and_minutes(hours, minutes)? + seconds + fraction)
}

/// The nanoseconds in a zone's `01`, `0130` or `01:30`.
fn parse_offset(text: &str) -> Option<i128> {
    let (hours, rest) = text.split_at_checked(2)?;
    let minutes = if rest.is_empty() { "00" } else { rest.strip_prefix(':').unwrap_or(rest) };
    hours_and_minutes(hours, minutes)
}

fn hours_and_minutes(hours: &str, minutes: &str) -> Option<i128> {
    Some((digits(hours, 2, 24)? * 60 + digits(minutes, 2, 60)?) * 60 * NANOSECONDS_PER_SECOND)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_are_numbered_as_a_walk_through_the_calendar_counts_them() {
        let mut number = -135_140;
        for (year, month) in (1600..2401).flat_map(|year| (1..=12).map(move |month| (year, month)))
        {
            let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
            let length =
                [31, 28 + i128::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
            let parsed = [1, length, length + 1]
                .map(|day| parse_date(&format!("{year}-{month:02}-{day:02}")));
            assert_eq!(parsed, [Some(number), Some(number + length - 1), None], "{year}-{month}");
            number += length;
        }
    }

    #[test]
    fn an_instant_with_a_zone_becomes_one_in_utc() {
        for (given, written) in [
            ("1970-01-01T00:30:00.5+01:00", "1969-12-31T23:30:00.500Z"),
            ("2024-02-29 23:15-0130", "2024-03-01T00:45:00Z"),
            ("2024-02-29T01:02:03.000000004", "2024-02-29T01:02:03.000000004"),
            ("2024-02-29", "2024-02-29T00:00:00"),
        ] {
            let (nanoseconds, has_zone) = parse_instant(given).unwrap();
            assert_eq!(instant_text(nanoseconds, has_zone), written);
        }
    }
}
