# Prints as many lines as the argument says.
import sys

for n in range(int(sys.argv[1])):
    print("第", n, "行")
