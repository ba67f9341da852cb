# Runs one ruby/spec file with the least of mspec: describe, it, before, and should ==.
# Both interpreters run it, so whatever it lacks is an error on both sides.
class Mismatch < StandardError; end

class Should
  def initialize(value, wanted)
    @value = value
    @wanted = wanted
  end

  def ==(other)
    raise Mismatch unless (@value == other) == @wanted
  end
end

class Object
  def should = Should.new(self, true)
  def should_not = Should.new(self, false)
  def require_relative(_name) = false
  def before(_scope = :each, &block) = $before << block

  def describe(_name, _options = nil)
    outer = $before.dup
    yield
  rescue StandardError
    puts "error in describe"
  ensure
    $before = outer
  end

  def it(name)
    $before.each { |block| block.call }
    yield
    $passed += 1
    puts "ok #{name}"
  rescue Mismatch
    puts "failed #{name}"
  rescue StandardError
    puts "error #{name}"
  end
end

$before = []
$passed = 0
eval File.read(ARGV[0])
puts "#{$passed} passed"
