// What `plangate explain` and docs/rules.md say about each rule. No review loads this.
import type { RuleId } from '../model/rule-ids.js';

export interface RuleDoc {
  raisedWhen: string;
  why: string;
  toClear: string;
}

export const RULE_DOCS: Record<RuleId, RuleDoc> = {
  replace: {
    raisedWhen: 'An object is destroyed and created again, in either order.',
    why: 'The new object has a new identity and none of the contents of the old one, and whatever refers to it may be replaced in turn.',
    toClear: 'Undo the edit to the forcing attribute, or have a reviewer post the approval line.',
  },
  destroy: {
    raisedWhen: 'An object is destroyed and nothing takes its place.',
    why: 'A destroy cannot be undone, and a rename or a shorter list can cause one by accident.',
    toClear:
      'Restore the block, add a `moved` block for a rename or a `removed` block to keep the object, or have a reviewer post the approval line.',
  },
  'routine-replace': {
    raisedWhen:
      "Plumbing is replaced: a helper such as a `null_resource`, by its own trigger or inside a module; an immutable revision such as a task definition; a version's permission, a deployment's package or a secret's version. It takes the place of `replace`.",
    why: 'That is how such an object does its job, so an ordinary deploy should not need an approval. What it takes along is judged for itself.',
    toClear:
      'Nothing needs clearing. To ask for approval anyway, set a level for `replace` in the policy, or use the preset `strict`.',
  },
  'routine-destroy': {
    raisedWhen:
      'A helper that holds nothing, such as a `null_resource` or a local file, is destroyed inside a module. It takes the place of `destroy`.',
    why: "A module's helpers come and go with its inputs and versions, and its caller has no say in that.",
    toClear:
      'Nothing needs clearing. To ask for approval anyway, set a level for `destroy` in the policy, or use the preset `strict`.',
  },
  'data-loss': {
    raisedWhen:
      "A replaced or destroyed object holds data, keys or an identity such as an address or a zone, or its type is on the policy's `stateful` list. For a type that no table knows, its name or attributes suggest that it does. Or an update drops a column, index, replica or disk, switches backups off, or expires a whole bucket.",
    why: 'The new object starts empty. The delete uses the settings from before this plan, so a final snapshot switched on now comes too late, and deletion protection only makes apply fail part-way.',
    toClear:
      'Undo the edit, or add a `moved` or `removed` block so that the object stays. If the loss is meant, take a backup and approve it.',
  },
  'unknown-type': {
    raisedWhen:
      'An object of a type that no table knows is replaced or destroyed, and neither its name nor its attributes tell what it holds.',
    why: 'It may hold data. The preset `data-only` asks for approval, so that what is unknown does not pass as harmless.',
    toClear:
      "If the type holds data, list it under the policy's `stateful`. If it does not, give this rule the level `ignore` for that type.",
  },
  'irreversible-update': {
    raisedWhen:
      'An update takes an engine to a new major version or a cluster to a new release, locks a retention, or changes a live password because its generator is replaced.',
    why: 'Reverting the commit does not undo it.',
    toClear: 'Undo the edit, or try it on a copy, take a backup and approve it.',
  },
  'ownership-conflict': {
    raisedWhen:
      'An update removes an entry that another resource in the same plan manages, or two resources each set the whole of one list.',
    why: 'The other resource shows no change, yet its route, rule or member is deleted. The two then undo each other on every apply.',
    toClear: 'Give the list one owner: inline entries or separate resources, never both.',
  },
  'guard-removed': {
    raisedWhen:
      'An update switches off deletion protection, a final snapshot, a recovery window or the like, or leaves it unknown until apply, or a replacement builds an object without one that the old object has.',
    why: 'Nothing is lost yet, but the next replacement or destroy goes through with no way back.',
    toClear: 'Keep the guard, or approve the change if it prepares a delete that is meant.',
  },
  'unknown-action': {
    raisedWhen: 'The plan has an action that this version of Plangate does not know.',
    why: 'Terraform and OpenTofu add actions without changing the format version, and a new one may destroy something.',
    toClear: "Upgrade Plangate, or read Terraform's own output for the change and approve it.",
  },
  'plan-errored': {
    raisedWhen: 'Planning failed, but Terraform still wrote a plan file.',
    why: 'The file lists only what was planned before the error, so it can look harmless.',
    toClear: "Fix the error in the plan step's log and plan again. No policy can waive this rule.",
  },
  'plan-incomplete': {
    raisedWhen: 'The plan was made with `-target`, or defers some changes to a later round.',
    why: 'What the plan leaves out is not reviewed, and may include replacements. OpenTofu does not record this, so its partial plans look whole.',
    toClear: 'Plan without `-target`, or plan again after applying.',
  },
  'check-failed': {
    raisedWhen: 'A `check` block, a precondition, a postcondition or a variable validation fails.',
    why: 'A failed `check` block leaves the plan applyable, and `terraform show` does not mention it.',
    toClear: 'Fix what the check asserts, or change the check.',
  },
  'action-invoked': {
    raisedWhen: 'Applying runs a provider action, such as a command or a function call.',
    why: 'An action is a side effect that appears in no resource change.',
    toClear: 'Remove the `action_trigger`, or accept the action.',
  },
  forget: {
    raisedWhen: 'An object leaves the state without being destroyed.',
    why: 'It keeps running, and costing, with nothing to manage it.',
    toClear: 'Import it into another configuration, or let Terraform destroy it.',
  },
  'replacement-gap': {
    raisedWhen:
      'Something that serves traffic or grants access is destroyed before its successor exists, or is created first under a name that the old object still holds.',
    why: 'The service is down from the delete until the new object is ready, and stays down if the create fails.',
    toClear:
      'Set `create_before_destroy`, with a generated or changed name. The order proves nothing about health, draining or data.',
  },
  'apply-may-fail': {
    raisedWhen:
      'A new object asks for a name or an address range that an existing one still holds, a protected object is deleted, or an update lowers a version or a size.',
    why: 'Terraform does not roll back. What it deleted before the failing step stays deleted.',
    toClear: 'Use a free name or range, or split the change over two applies.',
  },
  'missing-moved-block': {
    raisedWhen:
      'An object is destroyed, and exactly one created object has the same values: a resource or module was renamed, moved, or switched between `count` and `for_each`.',
    why: 'Terraform knows an object by its address. Without a `moved` block it destroys the old one with its data, and the new one may collide with it over their shared name.',
    toClear:
      'Add the suggested `moved` block to the root module and plan again. If a fresh object is what you want, approve the destroy.',
  },
  'index-shift': {
    raisedWhen:
      "Instances of a resource or module with `count` take over one another's values, because an item was removed, inserted or reordered in the list behind it.",
    why: 'Terraform knows these objects by position. Every item after the edit is replaced, or is rewritten in place and inherits the data and credentials of its neighbour.',
    toClear: 'Switch to `for_each` with `moved` blocks, or change the list only at its end.',
  },
  'risky-default': {
    raisedWhen:
      'A new object leaves a critical setting to the provider, the cloud or the default of a module, or a replacement will not inherit one.',
    why: 'A setting that the code leaves out belongs to someone else, and pinning the provider does not pin the cloud.',
    toClear:
      'Write the setting down, even with its default value. In a module, set the input that the finding names.',
  },
  'implicit-change': {
    raisedWhen: 'A value of an existing object changes although the configuration does not set it.',
    why: "Either an argument was removed or the provider's default moved. A moved default changes live systems with no line in the pull request.",
    toClear: 'Write the setting down: the old value to keep it, or the new one to accept it.',
  },
  'disruptive-update': {
    raisedWhen:
      'An in-place change restarts something, rolls its nodes, scales it down, shortens retention or takes access away. Raising retention or scaling up is quiet. Where another rule reports the same edit, this one has low severity.',
    why: 'The plan calls it an update, but it costs downtime or data all the same.',
    toClear:
      'Undo the edit, or accept it and apply it at a time when the interruption does no harm.',
  },
  'access-widened': {
    raisedWhen:
      'This change opens a port other than 80 or 443 to the internet, makes something public, adds a wildcard or an administrative role, trusts another account, or loosens a condition of trust. What was open before is not reported.',
    why: 'One value in a long rule or policy is easy to miss, and it takes effect at once.',
    toClear:
      'Narrow the addresses, principals or actions. If the exposure is meant, give the rule the level `ignore` for that address in the policy.',
  },
  'access-narrowed': {
    raisedWhen:
      'A change takes away access or connectivity that exists now: an entry goes from a list, a protection is detached, a door is shut, or a resource wipes what it does not list.',
    why: 'The plan shows what changes, and not who relied on it.',
    toClear: 'Check that nobody still needs it, or undo the edit.',
  },
  'rollout-missing': {
    raisedWhen:
      "A launch template's image, start-up script or size changes, but the group that uses it will not replace its running instances.",
    why: 'Apply succeeds and the fleet keeps the old image. The new one first runs at some later scale-out, when nobody is watching.',
    toClear:
      "Give the group an `instance_refresh`, and set its `version` to the template's `latest_version` instead of `$Latest`. For a managed instance group, make the `update_policy` proactive.",
  },
  'patched-in-place': {
    raisedWhen: 'The start-up script of an existing server is edited, and the server is kept.',
    why: 'The script ran at first boot. The server no longer matches its code, and the new script is first tried when the server is rebuilt.',
    toClear:
      'Make the edit replace the server, as `user_data_replace_on_change = true` does for an instance.',
  },
  'stale-image': {
    raisedWhen:
      "The plan starts using an image whose date it shows, through a data source, and the image is older than the policy's `max-image-age-days`.",
    why: 'A new server built from an old image starts without the patches released since.',
    toClear: 'Build or select a newer image, or raise `max-image-age-days`.',
  },
  'unpinned-version': {
    raisedWhen:
      'A plan changes something, and a remote module or a provider can float. A registry module floats without an upper bound on its `version`, and a Git module without a `ref` or with one such as `main`. A provider floats when it has no upper bound and is not in `.terraform.lock.hcl`. Without a checkout the lock file cannot be seen, so a provider is named only if it has no constraint while another has one.',
    why: 'The next `init` can fetch other code with no pull request, so the same commit plans differently tomorrow. The lock file holds providers only, never modules.',
    toClear:
      'For a provider, commit `.terraform.lock.hcl` or bound its version, as with `~>`. For a module, bound its `version`, or set `ref` to a tag or a commit. A lock file that `init` wrote in the same job looks like a committed one; `init -lockfile=readonly` prevents that.',
  },
  'version-changed': {
    raisedWhen:
      "A provider has another version in `.terraform.lock.hcl` than on the base branch. It takes a checkout and the base branch's lock file, which only the action reads. Adding or removing a provider does not count.",
    why: 'A new provider version can move defaults, and so change objects whose code nobody touched. The severity is medium when values of that provider change without being set, and otherwise low.',
    toClear:
      "Read the provider's changelog and settle its `implicit-change` findings. The finding ends once the base branch has the same version. If the move was an accident, restore the lock file.",
  },
  'drift-reverted': {
    raisedWhen: 'Applying undoes or overwrites a change that was made outside Terraform.',
    why: 'Terraform shows it as an ordinary update. It may be a fix from an incident, or a value that an autoscaler owns.',
    toClear:
      'Apply if the change was a mistake. Otherwise write the live value into the configuration, or add it to `ignore_changes`.',
  },
  'drift-kept': {
    raisedWhen: 'Something was changed outside Terraform, and this plan leaves it that way.',
    why: 'Terraform can print "No changes" while a port that was opened outside it stays open.',
    toClear:
      'Change it back where it was made, or accept it with `apply -refresh-only` and bring the configuration in line.',
  },
  'drift-deleted': {
    raisedWhen:
      'An object in the state was deleted outside Terraform. Five or more are told as one event, and those that held data are named apart.',
    why: 'The plan shows a plain create. What the object held is already gone, and it may have been deleted on purpose.',
    toClear:
      'Apply to create it again, import an object that was rebuilt elsewhere, or take it out of the configuration and the state.',
  },
  'root-removed': {
    raisedWhen:
      'The pull request deletes a root, a Terragrunt unit or an entry of the roots file. The gate learns that from `mode: select`, through `expect`.',
    why: 'No plan is made for it, so nothing destroys its objects. They keep running with no code to manage them.',
    toClear:
      'Restore the root, and merge a pull request that removes its resources first. If it is empty already, or has only moved, have a reviewer post the approval line.',
  },
  custom: {
    raisedWhen:
      "One of the policy's `checks` holds for a change. A check also holds if its `when` fails, or depends on a value that is secret or known only after apply. The finding's `subject` is the check's `id`.",
    why: 'Your team wrote the check, and its `message` says why.',
    toClear:
      'Do what the message asks, or have the change approved. If `when` fails on an optional attribute, test that with `has()` first.',
  },
};
