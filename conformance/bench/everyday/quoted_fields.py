# Parsing: split comma-separated lines with quoted fields by hand, and total the marks by class.
def split_fields(line: str) -> list[str]:
    fields = []
    field = ""
    quoted = False
    for ch in line:
        if ch == '"':
            quoted = not quoted
        elif ch == "," and not quoted:
            fields.append(field.strip())
            field = ""
        else:
            field += ch
    fields.append(field.strip())
    return fields


def mark_sheet(count: int) -> list[str]:
    lines = ["学号,姓名,班级,住址,分数"]
    for n in range(count):
        surname = "赵钱孙李周吴郑"[n % 7]
        mark = "缺考" if n % 53 == 0 else str(n * 37 % 201 / 2)
        lines.append(f'{20240000 + n}, {surname}同学,{n % 6 + 1}班,"长安路{n % 300}号, {n % 9}单元",{mark}')
    return lines


def main(count: int) -> None:
    lines = mark_sheet(count)
    header = split_fields(lines[0])
    totals: dict[str, float] = {}
    absent = 0
    for line in lines[1:]:
        pupil = {}
        for column, content in zip(header, split_fields(line)):
            pupil[column] = content
        try:
            totals[pupil["班级"]] = totals.get(pupil["班级"], 0.0) + float(pupil["分数"])
        except ValueError:
            absent += 1
    print(totals, absent)


main(110000)
