# Parsing: read INI files with sections and comments, and expand values that refer to other values.
KEYS = ["主机", "端口", "目录", "timeout", "用户", "log_level"]
seed = 1985


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


def make_file(sections: int) -> str:
    lines = []
    for n in range(sections):
        lines.append(f"[服务{n}]")
        for key in KEYS:
            kind = random(6)
            if kind < 2 and n > 0:
                lines.append(f"{key} = $(服务{random(n)}.{KEYS[random(6)]})/v{random(9)}")
            elif kind < 4:
                lines.append(f"  {key}={random(65536)}  ; 默认值")
            else:
                lines.append(f'{key} = "data {random(100)}"')
        lines.append("" if random(2) == 0 else "# 以上由运维填写")
    return "\n".join(lines)


def parse(content: str) -> dict[str, dict[str, str]]:
    settings = {}
    current: dict[str, str] = {}
    for line in content.splitlines():
        line = line.split(";")[0].strip()
        if line == "" or line.startswith("#"):
            continue
        if line.startswith("[") and line.endswith("]"):
            current = {}
            settings[line[1:-1]] = current
            continue
        key, _, value = line.partition("=")
        value = value.strip()
        if value[0] == '"' and value[-1] == '"':
            value = value[1:-1]
        current[key.strip()] = value
    return settings


def expand(settings: dict[str, dict[str, str]], value: str) -> str:
    while "$(" in value:
        start, end = value.find("$("), value.find(")")
        section, key = value[start + 2 : end].split(".")
        value = value[:start] + settings[section][key] + value[end + 1 :]
    return value


number_sum = 0
chars = 0
longest = ""
for _ in range(700):
    settings = parse(make_file(60))
    for section in settings.values():
        for raw in section.values():
            value = expand(settings, raw)
            if value.isdigit():
                number_sum += int(value)
            else:
                chars += len(value)
                if len(value) > len(longest):
                    longest = value
print(number_sum, chars, longest)
