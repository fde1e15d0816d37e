# Holds a million instances of three fields.
class Student:
    def __init__(self, number: int) -> None:
        self.number = number
        self.year = number % 6
        self.score = number % 101


items = [Student(n) for n in range(1000000)]
print(len(items), items[-1].score)
