# Loads mspec once, and forks for each spec.
# Usage: specsweep_batch.rb MSPEC_RUN -B FORMATTER MARK SPEC...
exit unless Process.respond_to?(:fork)

mspec_run = ARGV.shift
mark, *specs = ARGV.slice!(2..-1)
ARGV << specs.first
$:.unshift File.expand_path("../../lib", mspec_run)
require "mspec/commands/mspec-run"

MSpecRun.send(:define_method, :run) do
  MSpec.register_tags_patterns config[:tags_patterns]
  require File.expand_path("spec_helper.rb") if File.exist?("spec_helper.rb")
  # A collection in a child would copy each page of the heap.
  GC.start
  files_left = -> { [".", ENV["HOME"], ENV["TMPDIR"]].map { |folder| Dir.entries(folder).sort } }
  before = files_left.call
  spec = specs.find do |file|
    pid = Process.fork or next Process.setsid
    status = Process.wait2(pid).last
    # Its children may still print, so it must run alone.
    exit! 0 if (Process.kill(0, -pid) rescue false)
    [STDOUT, STDERR].each { |io| io.syswrite "#{mark}#{status.exitstatus || 128 + status.termsig}\n" }
    Dir.rmdir SPEC_TEMP_DIR rescue nil
    exit! 0 if files_left.call != before
    false
  end
  exit! 0 unless spec
  ARGV[-1] = spec
  MSpec.register_files files([spec])
  MSpec.process
  exit MSpec.exit_code
end
MSpecRun.main
