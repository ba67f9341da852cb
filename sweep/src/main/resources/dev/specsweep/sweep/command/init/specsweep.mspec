# An mspec formatter that prints one line for each example: its result, its description, a tab and
# its first exception. A tally shows that the file ran to its end.
class SpecsweepFormatter
  def initialize(_output = nil)
    # Specs replace and reopen $stdout.
    @out = STDOUT.dup
    @examples = @failures = @errors = 0
    @running = false
  end

  def register
    [:before, :exception, :after, :finish].each { |event| MSpec.register event, self }
  end

  def before(_state)
    @running = true
    @result = "ok"
    @message = ""
    @skips = skips.size
  end

  def exception(state)
    state.failure? ? @failures += 1 : @errors += 1
    result = state.failure? ? "failed" : "error"
    if !@running
      report result, state.description, state.message
    elsif @result == "ok"
      @result = result
      @message = state.message
    end
  end

  def after(state)
    @running = false
    # mspec reports no exception for an example that calls `skip`.
    if @result == "ok" && skips.size > @skips
      @result = "skipped"
      @message = skips.last.first.message
    end
    @examples += 1 unless @result == "skipped"
    report @result, state.description, @message
  end

  def finish
    say "#{@examples} examples, #{@failures} failures, #{@errors} errors"
  end

  private

  def skips
    MSpec.respond_to?(:skips) ? MSpec.skips : []
  end

  # What follows a blank line in a message is an excerpt of the source.
  def report(result, description, message)
    text = message.b[0, 2000]
    text = text[0, text.index("\n\n") || text.size]
    say "#{result} ", description.b.tr("\t\r\n", " "), "\t", text.tr("\t\r\n", " ")
  end

  # An example may have left a line of its own unfinished.
  def say(*texts)
    @out.write "\n", *texts, "\n"
    @out.flush
  end
end

MSpecScript.set :formatter, SpecsweepFormatter
