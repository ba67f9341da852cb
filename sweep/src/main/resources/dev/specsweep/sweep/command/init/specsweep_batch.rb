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
  spec = specs.find do |file|
    pid = Process.fork or next true
    status = Process.wait2(pid).last
    [STDOUT, STDERR].each { |io| io.syswrite "#{mark}#{status.exitstatus || 128 + status.termsig}\n" }
    false
  end
  exit! 0 unless spec
  ARGV[-1] = spec
  MSpec.register_files files([spec])
  MSpec.process
  exit MSpec.exit_code
end
MSpecRun.main
