# The helpers of generated Ruby; runtime_helpers.hpp says how they are picked out.
# `where` is the declaration that an error is to name. On the way, a decimal is a Rational, which is
# exact whatever BigDecimal's global settings are.

def run_error(where, reason)
  RunError.new("in `#{where}`: #{reason}")
end

def null_error(where, operation, path = nil)
  origin = path ? ", which the input has at #{path}" : ""
  run_error(where, "`#{operation}` cannot use null#{origin}")
end

def overflow(where)
  run_error(where, "integer overflow: the result does not fit 64 bits")
end

# A result that may not be needed keeps its error as a value, to be raised only if it is.
def attempt
  yield
rescue RunError => error
  error
end

def error_in(value)
  case value
  when RunError then value
  when Hash then error_in(value.values)
  when Array then value.lazy.filter_map { |member| error_in(member) }.first
  end
end

def read_decimal(value)
  value.nil? ? nil : to_decimal(value.is_a?(BigDecimal) ? value.to_s : value, "input")
end

# Copies a part of the input, with strings for keys and its numbers as `shape` declares them.
def read_whole(value, shape)
  return value&.to_i if shape == "integer"
  return value&.to_f if shape == "float"
  return read_decimal(value) if shape == "decimal" # with decimals
  case value
  when Array then value.map { |member| read_whole(member, shape&.first) }
  when Hash then value.to_h { |key, member| [key.to_s, read_whole(member, shape&.[](key.to_s))] }
  when Numeric then value.integer? ? value : value.to_f
  else value
  end
end

# A result as plain data.
def plain(value)
  case value
  when Rational then BigDecimal(decimal_text(value))
  when Array then value.map { |member| plain(member) }
  when Hash then value.transform_values { |member| plain(member) }
  else value
  end
end

# The result takes the sign of b, even if it is zero.
def float_modulo(a, b)
  rest = a % b
  return b < 0 ? -0.0 : 0.0 if rest.zero?
  # `%` leaves the sign wrong for a tiny b.
  rest.negative? == b.negative? ? rest : rest + b
end

def integer_power(base, exponent, where)
  raise run_error(where, "an integer to a negative power is no integer") if exponent < 0
  raise overflow(where) if base.abs > 1 && (exponent > 63 || (base**exponent).bit_length > 63)
  base**exponent
end

# As IEEE 754 has it, where `**` would give a complex number.
def float_power(base, exponent)
  return base * base if exponent == 2
  return base**exponent unless base < 0
  return Float::NAN if exponent.nan?
  return (-base)**exponent if exponent.infinite?
  return base**exponent if exponent == exponent.floor
  base.infinite? ? (-base)**exponent : Float::NAN
end

def square_root(value)
  return value if value.zero?
  value < 0 ? Float::NAN : Math.sqrt(value)
end

def logarithm(value)
  value < 0 ? Float::NAN : Math.log(value)
end

# Not `==`, by which an array that holds NaN equals itself.
def equal(a, b)
  return compare_numbers(a, b) == 0 if a.is_a?(Numeric) && b.is_a?(Numeric) # with decimals
  if a.is_a?(Array) && b.is_a?(Array)
    a.size == b.size && a.zip(b).all? { |x, y| equal(x, y) }
  elsif a.is_a?(Hash) && b.is_a?(Hash)
    a.size == b.size && a.all? { |key, member| b.key?(key) && equal(member, b[key]) }
  else
    a == b
  end
end

def repeat(text, times, where)
  raise run_error(where, "a string cannot be repeated a negative number of times") if times < 0
  raise run_error(where, "the string would be longer than 64 MiB") if text.bytesize * times > 2**26
  text.empty? ? text : text * times
end

def to_text(value, where)
  case value
  when Array, Hash then raise run_error(where, "an array or hash cannot become a string")
  when Rational then decimal_text(value) # with decimals
  else value.to_s
  end
end

def to_integer(value, where)
  value = value[/\A[ \t-\r]*([+-]?\d+(?:_\d+)*)/, 1].to_i if value.is_a?(String)
  return 0 if value.nil?
  raise run_error(where, "only a string can become a number") unless value.is_a?(Numeric)
  return value.to_i if value.finite? && value.to_i.bit_length <= 63
  raise run_error(where, "the number does not fit a 64-bit integer")
end

def to_float(value, where)
  value = decimal_text(value) if value.is_a?(Rational) # with decimals
  return value.to_f if value.nil? || value.is_a?(Numeric)
  raise run_error(where, "only a string can become a number") unless value.is_a?(String)
  joined = value.gsub(/(?<=\d)_(?=\d)/, "")
  parts = /\A[ \t-\r]*([+-]?)(?=\.?\d)(\d*)(?:\.(\d+))?(?:e([+-]?\d+))?/i.match(joined)
  return 0.0 unless parts
  size = nearest_float("#{parts[2]}#{parts[3]}".to_i, parts[4].to_i - parts[3].to_s.size)
  parts[1] == "-" ? -size : size
end

# To digits * 10 ** exponent. String#to_f would drop some of a long number's digits.
def nearest_float(digits, exponent)
  magnitude = digits.to_s.size + exponent
  return 0.0 if digits.zero? || magnitude < -330
  return Float::INFINITY if magnitude > 310
  exact = digits * 10r**exponent
  power = exact.numerator.bit_length - exact.denominator.bit_length - 53
  power += 1 if exact >= 2r**(power + 53)
  power = [power, -1074].max
  Math.ldexp((exact / 2r**power).round(half: :even), power)
end

def decimal_text(value)
  return "" if value.nil?
  return value.numerator.to_s if value.denominator == 1
  places = value.denominator.bit_length
  digits = (value.abs * 10**places).to_i.to_s.rjust(places + 1, "0").insert(-places - 1, ".")
  (value < 0 ? "-" : "") + digits[0..digits.rindex(/[^0]/)]
end

def limited_decimal(value, where)
  return value if value.numerator.bit_length + value.denominator.bit_length < 10_000
  return value if decimal_text(value.abs).delete_prefix("0").count("0-9") <= 10_000
  raise run_error(where, "the decimal would have more than 10000 digits")
end

def to_decimal(value, where)
  return value.to_r if value.is_a?(Rational) || value.is_a?(Integer)
  text = value.is_a?(Float) || value.is_a?(String) ? value.to_s : "that"
  parts = /\A[ \t-\r]*([+-]?\d+)(?:\.(\d+))?(?:e([+-]?\d+))?[ \t-\r]*\z/i.match(text)
  raise run_error(where, "#{text[0, 40]} cannot become a decimal") unless parts
  # Past this, only zero is within the limit.
  farthest = 10_001 + text.size
  exponent = (parts[3].to_i - parts[2].to_s.size).clamp(-farthest, farthest)
  limited_decimal("#{parts[1]}#{parts[2]}".to_i * 10r**exponent, where)
end

# Below, at or above 0; NaN if the two have no order.
def compare_numbers(a, b)
  if a.is_a?(Rational) || b.is_a?(Rational)
    return (a.finite? ? 0 : a) - (b.finite? ? 0 : b) unless a.finite? && b.finite?
    return to_decimal(a, "") <=> to_decimal(b, "")
  end
  (a <=> b) || Float::NAN
end

# Rounds to 34 significant digits, ties to even.
def decimal_divide(a, b, where)
  raise run_error(where, "division of a decimal by zero") if b.zero?
  exact = a / b
  magnitude = exact.numerator.abs.to_s.size - exact.denominator.to_s.size
  magnitude += 1 if exact.abs >= 10r**magnitude
  unit = 10r**(magnitude - 34)
  limited_decimal((exact / unit).round(half: :even) * unit, where)
end

def decimal_average(sum, count, where)
  count.zero? ? nil : decimal_divide(sum, count, where)
end

def decimal_modulo(a, b, where)
  raise run_error(where, "modulo by zero") if b.zero?
  limited_decimal(a % b, where)
end

def decimal_power(base, exponent, where)
  result = exponent.abs.digits(2).reverse.reduce(1r) do |power, bit|
    limited_decimal(power * power * base**bit, where)
  end
  exponent < 0 ? decimal_divide(1r, result, where) : result
end

def decimal_clamp(value, low, high, where)
  raise run_error(where, "`clamp` got a lower bound above its upper bound") if low > high
  value.clamp(low, high)
end
