# Reads a JSON list of orders, and encodes it again.
导入 json
导入 系统

令 订单们 = json.读文件(系统.参数()[0])
令 文 = json.转文本(订单们)
打印(长度(订单们), 长度(文), 文[-60:])
