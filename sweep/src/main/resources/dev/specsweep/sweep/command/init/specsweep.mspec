# An mspec formatter whose output depends on the results alone: no times, and no counts of
# expectations. It prints one line for each example, and a tally that shows that the file ran to
# its end. Messages hold addresses and paths, so they go to stderr, which is not compared.
class SpecsweepFormatter
  def initialize(_output = nil)
    # Specs replace and reopen $stdout and $stderr.
    @out = STDOUT.dup
    @err = STDERR.dup
    @examples = @failures = @errors = 0
    @running = false
  end

  def register
    [:before, :exception, :after, :finish].each { |event| MSpec.register event, self }
  end

  def before(_state)
    @running = true
    @result = "ok"
    @skips = skips
  end

  def exception(state)
    state.failure? ? @failures += 1 : @errors += 1
    result = state.failure? ? "failed" : "error"
    if @running
      @result = result unless @result == "error"
    else
      say @out, "#{result} ", state.description
    end
    say @err, "#{result} ", state.description
    say @err, "  ", state.message
  end

  def after(state)
    @running = false
    # mspec reports no exception for an example that calls `skip`.
    @result = "skipped" if @result == "ok" && skips > @skips
    @examples += 1 unless @result == "skipped"
    say @out, "#{@result} ", state.description
  end

  def finish
    say @out, "", "#{@examples} examples, #{@failures} failures, #{@errors} errors"
  end

  private

  def skips
    MSpec.respond_to?(:skips) ? MSpec.skips.size : 0
  end

  def say(stream, prefix, text)
    stream.write prefix, text.b.tr("\n", " "), "\n"
    stream.flush
  end
end

MSpecScript.set :formatter, SpecsweepFormatter
