# Reads the jobs of harness.mjs, and prints a line of results for each.
require "bigdecimal"
require "json"

def as_json(value)
  case value
  when BigDecimal then value.zero? ? "0" : value.to_s("F").delete_suffix(".0")
  when Float then value.finite? ? value : value.to_s
  when Array then value.map { |member| as_json(member) }
  when Hash then value.transform_values { |member| as_json(member) }
  when Integer, String, true, false, nil then value
  else raise TypeError, "a result holds the #{value.class} #{value}"
  end
end

JSON.parse($stdin.read).each do |job|
  load job["file"]
  schema = Kumi::Compiled.send(:remove_const, Kumi::Compiled.constants.first)
  results = job["inputs"].map do |text|
    instance = schema.from(JSON.parse(text, decimal_class: text.include?("-0.0") ? nil : BigDecimal))
    job["names"].to_h { |name| [name, as_json(instance[name.to_sym])] }
  rescue schema::RunError, schema::InputError => error
    error.message
  end
  puts JSON.generate(results)
end
