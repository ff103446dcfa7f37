-- Append one submission to a game's log, with all that must be stored together with it.
-- Redis does not roll a script back, so the one check comes before the first write. It also
-- refuses a script for lack of memory only until it has written: keep the XADD first.
local log, answers, dice, cards, due, changes = unpack(KEYS, 1, 6)
local follows, id, hash, signature, entries, answer_key, answer, secret, game, card, place,
  listed, seq, changes_kept = unpack(ARGV, 1, 14)

local head = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if (head and head[2][2] or '') ~= follows then
  return 0
end

redis.call('XADD', log, id, 'hash', hash, 'signature', signature, 'entries', entries)
if answer_key ~= '' then
  redis.call('HSET', answers, answer_key, answer)
end
if secret ~= '' then
  redis.call('RPUSH', dice, secret)
end
for i = 15, #ARGV, 2 do
  redis.call('ZADD', due, ARGV[i], ARGV[i + 1])
end

-- The other keys are lists of games: this one belongs in the first `listed`, and not in the rest.
redis.call('HSET', cards, game, card)
local changed = log
for i = 7, #KEYS do
  if i - 6 <= tonumber(listed) then
    redis.call('ZADD', KEYS[i], 0, place)
    changed = changed .. '\n' .. KEYS[i]
  elseif redis.call('ZREM', KEYS[i], place) == 1 then
    changed = changed .. '\n' .. KEYS[i]
  end
end
redis.call('XADD', changes, 'MAXLEN', '~', changes_kept, '*', 'seq', seq, 'keys', changed)
return 1
