package dev.specsweep.sweep.command.init;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The preset on a real Ruby, under a runner of our own that sends a formatter the events that mspec
 * does.
 */
@Tag("slow")
class RubyspecTest {
  private static final String RUNNER =
      """
      State = Struct.new(:description, :message, :failure) { def failure? = failure }
      module MSpec
        def self.skips = (@skips ||= [])
        @listeners = Hash.new { |all, event| all[event] = [] }
        def self.register(event, listener) = @listeners[event] << listener
        def self.tell(event, *state) = @listeners[event].each { |listener| listener.send(event, *state) }
      end
      module MSpecScript
        def self.set(_key, formatter) = formatter.new(nil).register
      end
      def it(name)
        MSpec.tell :before, State.new(name)
        yield or MSpec.tell :exception, State.new(name, "at\\n#{Object.new.inspect}", true)
        MSpec.tell :after, State.new(name)
      end
      def MSpec.register_tags_patterns(_patterns) = nil
      def MSpec.register_files(files) = @files = files
      def MSpec.exit_code = 0
      def MSpec.process
        puts "banner #{rand}"
        $stdout.flush
        load @files.first
        tell :finish
      end
      class MSpecRun
        def self.main = load(ARGV[1]) && new.run
        def config = {}
        def files(names) = names
        def run = MSpec.register_files([ARGV[2]]) && MSpec.process
      end
      """;

  @RegisterExtension final Workspace ws = new Workspace();

  @Test
  void eachExampleHasARow() {
    Needs.programs("ruby");
    ws.write("mspec/lib/mspec/commands/mspec-run.rb", RUNNER);
    ws.write(
        "mspec/bin/mspec-run", "require_relative '../lib/mspec/commands/mspec-run'; MSpecRun.main");
    ws.write("spec/core/a_spec.rb", "it('passes') { true }; it('fails on both') { false }");
    ws.write(
        "spec/core/b_spec.rb",
        "it(\"is its\\nown\") { ENV['RUBY_FLAGS'] == '' && File.executable?(ENV['RUBY_EXE']) }");
    ws.write("spec/core/c_spec.rb", "it('starts') { true }; exit 0 unless ENV['RUBY_FLAGS'] == ''");
    ws.write("spec/core/d_spec.rb", "");
    ws.write(
        "spec/core/e_spec.rb",
        "it('works') { ENV['RUBY_FLAGS'] == '' or MSpec.skips << [RuntimeError.new('later')] }");
    ws.write(
        "spec/core/f_spec.rb",
        "it('starts') { true }; raise 'the reason' unless ENV['RUBY_FLAGS'] == ''");
    ws.write("spec/core/process/detach_spec.rb", "abort");
    ws.run(
            "init",
            "--preset",
            "rubyspec",
            "--suite",
            "spec",
            "--mspec",
            "mspec",
            "--subject",
            "ruby -W0",
            "--reference",
            "ruby")
        .exits(0);
    ws.run("run").exits(0);
    assertThat(ws.record()).containsPattern("# reference: ruby \\d");
    assertThat(ws.rows())
        .containsExactly(
            "core/a_spec.rb\tMATCH",
            "core/a_spec.rb::fails on both\tSKIP\treference fails too",
            "core/a_spec.rb::passes\tMATCH",
            "core/b_spec.rb\tDIFF\tcases\tcases",
            "core/b_spec.rb::is its own\tDIFF\tat #<Object:0x{address}>\tfails",
            "core/c_spec.rb\tCRASH\taborted without the finished line",
            "core/c_spec.rb::starts\tMATCH",
            "core/d_spec.rb\tSKIP\tit reports no case",
            "core/e_spec.rb\tMATCH",
            "core/e_spec.rb::works\tSKIP\tsubject skips: later",
            "core/f_spec.rb\tCRASH\taborted without the finished line: the reason (RuntimeError)",
            "core/f_spec.rb::starts\tMATCH",
            "core/process/detach_spec.rb\tSKIP\tunsafe: it signals a pid that it did not start");
    assertThat(ws.run("check").exits(0).out()).contains("3 confirmed by short cuts");
    assertThat(ws.measurements()).filteredOn(run -> run.has("batched")).hasSize(4);
  }

  @Test
  void aRubyTooYoungForMspecRunsThroughTheExamplesDriver() {
    Needs.programs("ruby", "mruby");
    ws.environment.put("EXAMPLE", Workspace.CHECKOUT + "/examples/young-ruby");
    ws.shell("cp -R \"$EXAMPLE/shim\" \"$EXAMPLE/specsweep.toml\" .");
    ws.write(
        "spec/core/array/a_spec.rb",
        "require_relative 'helper'\ndescribe('x') { before { @a = [1] }; it('adds') { (@a + @a).should == [1, 1] } }");
    ws.write(
        "spec/core/array/b_spec.rb",
        "describe('x') { it('is MRI') { RUBY_ENGINE.should == 'ruby' } }");
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .containsExactly(
            "core/array/a_spec.rb\tMATCH",
            "core/array/b_spec.rb\tDIFF\tstdout, 2 lines: got \"failed is MRI\", want \"ok is MRI\"\tstdout 1-2");
  }
}
