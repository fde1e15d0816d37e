# A mixed report job: generate records, group, sort and format them with interpolation.
TYPE_CHECKING = False  # importing typing would add to the time measured
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import TypedDict

    class Order(TypedDict):
        city: str
        shop: int
        item: str
        quantity: int
        price: int

CITIES = ["北京", "上海", "广州", "成都", "杭州", "西安", "武汉", "哈尔滨"]
GOODS = ["绿茶", "咖啡", "笔记本", "台灯", "雨伞", "背包", "USB线", "保温杯", "键盘", "毛巾"]
seed = 20240601


def random(limit: int) -> int:
    global seed
    seed = seed * 48271 % 2147483647
    return seed % limit


class Summary:
    def __init__(self, name: str) -> None:
        self.name = name
        self.orders = 0
        self.amount = 0
        self.largest = 0

    def add(self, amount: int) -> None:
        self.orders += 1
        self.amount += amount
        if amount > self.largest:
            self.largest = amount


def make_orders(count: int) -> "list[Order]":
    return [
        {
            "city": CITIES[random(8)],
            "shop": random(12) + 1,
            "item": GOODS[random(10)],
            "quantity": random(9) + 1,
            "price": random(9000) + 500,
        }
        for _ in range(count)
    ]


def yuan(cents: int) -> str:
    return f"{cents // 100}.{cents // 10 % 10}{cents % 10}"


def group(orders: "list[Order]") -> "Iterable[Summary]":
    groups = {}
    for order in orders:
        amount = order["quantity"] * order["price"]
        if order["quantity"] >= 6:
            amount = amount * 9 // 10
        name = f"{order['city']}{order['shop']}店/{order['item']}"
        if name not in groups:
            groups[name] = Summary(name)
        groups[name].add(amount)
    return groups.values()


def layout(groups: "Iterable[Summary]") -> list[str]:
    return [
        f"第{rank}名 {g.name}：{g.orders}单，共{yuan(g.amount)}元，均{yuan(g.amount // g.orders)}元，最高{yuan(g.largest)}元"
        for rank, g in enumerate(sorted(groups, key=lambda g: (-g.amount, g.name)), 1)
    ]


def main(months: int) -> None:
    total_lines = total_chars = 0
    lines = []
    for _ in range(months):
        lines = layout(group(make_orders(4000)))
        total_lines += len(lines)
        total_chars += len("\n".join(lines))
    print(f"{months}个月，{total_lines}行，{total_chars}字")
    print(lines[0])
    print(lines[99])
    print(lines[-1])


main(70)
