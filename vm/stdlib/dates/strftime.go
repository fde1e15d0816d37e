package dates

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// longestField is the most bytes that one code of strftime gives.
const longestField = len(time.ANSIC)

// strftime formats t as C does in its own locale. It copies an unknown code.
func strftime(t time.Time, pattern string) string {
	var out strings.Builder
	for {
		literal, rest, found := strings.Cut(pattern, "%")
		out.WriteString(literal)
		if !found {
			return out.String()
		}
		text, used := "%", 0
		if len(rest) > 1 && rest[0] == '-' && strings.Contains("mdyHIMSj", rest[1:2]) {
			padded, _ := field(t, rest[1])
			n, _ := strconv.Atoi(padded)
			text, used = strconv.Itoa(n), 2
		} else if rest != "" {
			if s, known := field(t, rest[0]); known {
				text, used = s, 1
			}
		}
		out.WriteString(text)
		pattern = rest[used:]
	}
}

func field(t time.Time, code byte) (text string, known bool) {
	if layout := layoutOf(code); layout != "" {
		return t.Format(layout), true
	}
	sinceSunday := int(t.Weekday())
	sinceMonday := (sinceSunday + 6) % 7
	isoYear, isoWeek := t.ISOWeek()
	switch code {
	case 'w':
		text = strconv.Itoa(sinceSunday)
	case 'u':
		text = strconv.Itoa(sinceMonday + 1)
	case 'U':
		text = fmt.Sprintf("%02d", (t.YearDay()+6-sinceSunday)/7)
	case 'W':
		text = fmt.Sprintf("%02d", (t.YearDay()+6-sinceMonday)/7)
	case 'G':
		text = fmt.Sprintf("%04d", isoYear)
	case 'V':
		text = fmt.Sprintf("%02d", isoWeek)
	case 'f':
		text = "000000"
	case '%':
		text = "%"
	case 'z', 'Z': // a date has no time zone
	default:
		return "", false
	}
	return text, true
}

// layoutOf returns the layout that does the work of code, or "".
func layoutOf(code byte) string {
	return [256]string{
		'Y': "2006", 'y': "06", 'm': "01", 'd': "02", 'e': "_2", 'j': "002",
		'H': "15", 'I': "03", 'M': "04", 'S': "05", 'p': "PM",
		'a': "Mon", 'A': "Monday", 'b': "Jan", 'h': "Jan", 'B': "January",
		'c': time.ANSIC, 'F': time.DateOnly, 'x': "01/02/06", 'D': "01/02/06", 'X': time.TimeOnly, 'T': time.TimeOnly,
	}[code]
}
