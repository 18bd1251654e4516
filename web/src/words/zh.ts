import { other } from "../rules";
import type { Words } from ".";

const colors = { black: "黑方", white: "白方" };
const stones = { black: "黑子", white: "白子" };
const kinds = { fours: "连续冲四胜", threats: "连续进攻胜", quiet: "含做棋的必胜" };
const marks = {
  foul: "禁手",
  "missed-win": "错过必胜",
  "slow-win": "有更快的胜法",
  "allows-win": "给了对方必胜",
  blunder: "大恶手",
  mistake: "恶手",
  inaccuracy: "缓手",
};
const levels = ["入门", "入门", "休闲", "休闲", "熟练", "熟练", "高手", "强手", "顶尖"];
const compact = new Intl.NumberFormat("zh-Hans", { notation: "compact" });

export const zh: Words = {
  tag: "zh-Hans",
  name: "简体中文",
  screens: { play: "对弈", analyse: "分析", review: "复盘", puzzles: "习题", library: "棋谱" },
  navigation: "栏目",
  close: "关闭",
  cancel: "取消",
  save: "保存",
  delete: "删除",
  retry: "重试",
  pass: "停一手",
  moves: "着法",
  failure: "无法显示",
  missing: "此浏览器中没有这项内容。要把棋局发给别人，请使用“分享”中的链接。",
  toLibrary: "前往棋谱",
  cannotStart: (cause) => `Cinque 无法启动。首次使用需要联网，并需要 2023 年或更新的浏览器。（${cause}）`,
  colors,
  rules: { freestyle: "无禁手", standard: "标准五子棋", renju: "连珠", caro: "Caro", "standard-caro": "标准 Caro" },
  ruleHelp: {
    freestyle: "横、竖或斜向连成五子或以上即胜。",
    standard: "恰好连成五子获胜，长连不算。",
    renju: "黑方须恰好连五，且有三三、四四和长连禁手；白方没有禁手。",
    caro: "连成五子或以上即胜，但两端都被堵住时不算。",
    "standard-caro": "恰好连成五子获胜，但两端都被堵住时不算。",
  },
  terms: { rule: "规则", openingRule: "开局规则", none: "无", width: "宽", height: "高" },
  header: { name: "标题", black: "黑方", white: "白方", event: "赛事", date: "日期" },
  steps: { first: "回到开头", back: "后退一手", forward: "前进一手", last: "跳到末尾" },

  title: (name, { black, white }) => name || (black || white ? `${black || "？"} 对 ${white || "？"}` : ""),
  opening: ({ chinese, number }) => `${chinese}（${number}）`,
  step: (step) => {
    const [word = "", detail = ""] = step.split(" ");
    const said: Record<string, string> = {
      "": "摆子",
      pass: "停一手",
      black: "执黑",
      white: "执白",
      add: "加两子",
      declare: `${detail} 打`,
      offer: `打点 ${detail}`,
    };
    return said[word] ?? step;
  },
  choice: (step) =>
    ({ black: "执黑", white: "执白", add: "再加两子" })[step] ?? `给出 ${step.replace(/\D+/, "")} 个打点`,
  turn: ({ task, seat, toMove }) => {
    const [who, stone] = [colors[seat], `落一枚${stones[toMove]}`];
    switch (task?.kind) {
      case undefined:
        return `轮到${who}。`;
      case "anywhere":
        return `${who}在任意位置${stone}。`;
      case "within":
        return `${who}在${task.side === 1 ? "天元" : `中央 ${task.side}×${task.side} 之内`}${stone}。`;
      case "outside":
        return `${who}在中央 ${task.side}×${task.side} 之外${stone}。`;
      case "choose":
        return `请${who}选择。`;
      case "declare":
        return `${who}声明第五手的打点数。`;
      case "offer":
        return `${who}给出第五手打点，还差 ${task.left} 个。`;
      case "keep":
        return `${who}选择保留的打点。`;
    }
  },
  ending: ({ winner, cause }) => {
    const how = { five: "五子连珠", foul: "黑方禁手", resignation: "对方认输", time: "对方超时", draw: "" };
    return winner ? `${colors[winner]}胜：${how[cause]}。` : "和棋。";
  },
  outlook: ({ proved, plies, exact, chances }, mover) => {
    if (plies === null) return proved ? "和棋（已证明）" : `${colors[mover]}胜率 ${Math.round(100 * chances)}%（估计）`;
    return `${colors[proved === "win" ? mover : other(mover)]}${exact ? "" : "至多"} ${Math.ceil(plies / 2)} 步胜（已证明）`;
  },
  refusals: {
    occupied: "该点已有棋子。",
    over: "对局已结束。",
    zone: "按开局规则，这一手须落在标出的点上。",
    mirror: "该打点与之前的打点对称。",
    "not-offered": "第五手必须是打点之一。",
    other: "现在不能这样走。",
    overline: "黑方禁手：长连。",
    "double four": "黑方禁手：四四。",
    "double three": "黑方禁手：三三。",
  },
  board: {
    label: "棋盘。用方向键选点，按回车落子。",
    empty: "空",
    confirm: (point) => `落子 ${point}`,
    stones: (black, white) => `黑子：${black || "无"}。白子：${white || "无"}。`,
    marks: {
      forbidden: "禁手",
      allowed: "可落子",
      offer: "打点",
      best: "最佳着法",
      candidate: "候选着法",
      losing: "必败着法",
      suggestion: "推荐",
      barred: "已排除",
      branch: "变化",
    },
  },
  engine: { loading: "正在加载引擎…", thinking: "思考中…", failed: (cause) => `引擎无法工作：${cause}` },
  update: { ready: "Cinque 的新版本已就绪。", reload: "重新加载" },
  storage: {
    full: "浏览器存储空间已满，最近的更改未能保存。请导出备份，或删除一些棋谱。",
    refused: "浏览器拒绝存储数据，关闭此标签页后内容将丢失。请导出备份以保留棋谱。",
    newer: "棋谱由更新版本的 Cinque 保存。请关闭所有 Cinque 标签页后重新打开；此处的更改不会保存。",
    forked: "另一个标签页也修改了这份棋谱，因此你的更改已另存为副本。两份都在“棋谱”中。",
  },
  settings: {
    title: "设置",
    language: "语言",
    theme: "外观",
    themes: { auto: "自动", light: "浅色", dark: "深色" },
    numbers: "显示手数",
    confirms: "触屏上点两次才落子",
    keyboard: "键盘",
    keys: "按 Tab 移到棋盘，用方向键选点，按回车落子。焦点不在棋盘上时，← 和 → 逐手浏览，Home 和 End 跳到首尾，↑ 和 ↓ 切换变化。",
    about: "Cinque 在本机运行，可离线使用，不上传任何数据。它是自由软件，采用 MIT 或 Apache 2.0 许可证。",
  },
  play: {
    newGame: "新对局",
    start: "开始",
    opponent: "对手",
    opponents: { engine: "引擎", friend: "同屏好友" },
    level: "等级",
    levelName: (level) => `${level} · ${levels[level - 1] ?? "全力"}`,
    side: "你的一方",
    sides: { first: "执黑", second: "执白", random: "随机" },
    seats: { first: "开局方", second: "应对方", random: "随机" },
    clock: "用时",
    noClock: "不计时",
    control: ({ base, increment }) => `${base / 60_000} 分钟${increment ? `，每手加 ${increment / 1000} 秒` : ""}`,
    you: "你",
    engine: (level) => `Cinque ${level} 级`,
    player: (number) => `棋手 ${number}`,
    begin: "落子即开始。",
    yourMove: "轮到你了。",
    last: (step) => `上一手：${step}。`,
    hinted: (point, outlook) => `提示：${point}。${outlook}`,
    undo: "悔棋",
    hint: "提示",
    resign: "认输",
    resigning: (color) => `${colors[color]}确定认输吗？`,
    review: "复盘本局",
  },
  analyse: {
    engine: "引擎",
    lines: "线路",
    effort: (depth, nodes) => `深度 ${depth} · ${compact.format(nodes)} 节点`,
    inOpening: "开局阶段结束后开始分析。",
    noMoves: "没有其他可行的着法。",
    exclude: (point) => `排除 ${point}`,
    restore: (point) => `恢复 ${point}`,
    playLine: "走出此线路",
    tree: "变化",
    emptyTree: "在棋盘上落子，或打开、拖入、粘贴棋谱。退回后改走别处即可新建变化。",
    comment: "注释",
    promote: "设为主线",
    remove: "删除此手",
    removing: (step) => `删除 ${step} 及其注释和所有后续着法吗？`,
    illegal: (cause) => `此变化不合规则：${cause}`,
    tools: "工具",
    newBoard: "新建",
    oldIsKept: "已修改的内容仍保存在“棋谱”中。",
    turn: "旋转",
    mirror: "镜像",
    details: "信息",
    cannotTransform: (cause) => `无法旋转或镜像：${cause}`,
  },
  editor: {
    title: "摆局",
    brush: "添加棋子",
    toMove: "行棋方",
    done: "分析此局面",
    clear: "清空",
    counts: (black, white) => `黑 ${black} 子，白 ${white} 子`,
    help: "点空位添加棋子，点棋子将其移除。",
  },
  prove: {
    ask: "这是必胜吗？",
    searching: "正在寻找证明…",
    notFound: "未找到任何一方的必胜。",
    ruledOut: (color, kind) => `${colors[color]}没有${kind === "quiet" ? "任何必胜" : kinds[kind]}（已证明）。`,
    nodes: (nodes) => `已搜索 ${compact.format(nodes)} 个局面`,
    longer: "搜索更久",
    stop: "停止",
    leave: "返回分析",
    found: (color, kind, moves) => `是的：${colors[color]}有${kinds[kind]}，至多 ${moves} 步。`,
    invitation: (color) => `该证明已对所有合法应手逐一验证。请在棋盘上替${colors[color]}任意防守，证明会给出应对。`,
    answered: (color, point) => `${colors[color]}走 ${point}。请试着防守。`,
    toughest: "顽强防守",
    keep: "加入此变化",
    save: "保存证明",
  },
  review: {
    working: "正在复盘…",
    help: "在本机上将每一手与其他最佳着法比较。",
    noMoves: "此局没有可复盘的着法。",
    chart: "黑方胜率",
    start: "第一手之前",
    move: ({ number, color, played, mark }, isLosing) => {
      const label = [mark && marks[mark], isLosing && "败着"].filter(Boolean).join("，");
      return `${number}. ${colors[color]} ${played.move}${label && `：${label}`}`;
    },
    faults: {
      "a forbidden move": "这是禁手，立即判负。",
      "a four ignored": "没有挡对方的冲四。",
      "an open three ignored": "没有挡对方的活三。",
      "a foul walked into": "白方可以冲四抓禁手。",
      "a run of fours allowed": "对方可以连续冲四取胜。",
      "a forced win allowed": "对方由此有了必胜。",
      "a five missed": "本可以直接连五。",
      "a run of fours missed": "本可以连续冲四取胜。",
      "a forced win missed": "本来有必胜。",
      "a misjudgement": "据引擎估计，这一手损失了大量胜率。",
    },
    played: "实战",
    better: "更好",
    choice: "引擎的选择",
    inLine: (name, count, total) => `${name}：最佳应对的第 ${count} 手，共 ${total} 手`,
    retry: "从这里重下",
    toGame: "返回实战",
    keyMoves: "关键着法",
    noKeyMoves: "未发现问题手。",
    losing: (move) => `据引擎判断，胜率在第 ${move} 手跌得最多。`,
    proved: (move) => `至第 ${move} 手已是必败（已证明）。`,
    missed: (moves) => `第 ${moves.join("、")} 手错过了必胜。`,
    decision: (played, better) => `开局时，“${better}”优于“${played}”。`,
  },
  puzzles: {
    loading: "正在加载习题…",
    task: (color, moves) => `${colors[color]}先行，${moves} 步取胜`,
    kinds,
    difficulty: (difficulty) => `难度 ${difficulty}（引擎估计）`,
    help: "任何仍能必胜的着法都算正确。只有首次尝试计入等级分。",
    right: "正确。",
    goOn: (color, point) => `正确。${colors[color]}应以 ${point}，请继续。`,
    weighing: (point) => `正在验证 ${point}…`,
    refuted: ({ move, line }, color, outlook) =>
      `${move} 错过了胜机${line[1] ? `：${colors[other(color)]}应以 ${line[1]}` : ""}。${outlook}`,
    unclear: (point) => `${point} 也许能胜，但未能及时证明。本次不扣分，请找更确定的走法。`,
    showing: "正在演示答案…",
    results: { solved: "解答正确！", failed: "重试后解出。", shown: "以上就是答案。" },
    solution: "答案",
    skip: "跳过",
    next: "下一题",
    rating: "你的解题等级分",
    tally: (solved, tried) => `共做 ${tried} 题，首次即解出 ${solved} 题`,
    set: "题库",
    sets: { all: "两种规则", freestyle: "无禁手", renju: "连珠", own: "来自你的文件" },
  },
  library: {
    title: "你的对局与分析",
    empty: "还没有内容。下过或打开过的棋谱会保存在这里。",
    help: "这些内容只保存在此浏览器中。备份包含全部棋谱和解题进度；打开备份会把它并入现有内容。",
    import: "打开或导入",
    export: "导出备份",
    untitled: "分析",
    unfinished: "未结束",
    moves: (count) => `${count} 手`,
    more: "显示更多",
    deleting: (title) => `永久删除“${title}”吗？`,
  },
  open: {
    title: "打开",
    choose: "选择文件",
    help: "SGF、RenLib、Piskvork、RenjuNet 等棋谱文件，习题文件或备份。也可以在应用的任何位置拖入或粘贴。",
    paste: "或粘贴着法、SGF 或链接",
    options: "读取方式",
    automatic: "自动",
    flags: { encoding: "编码", rule: "规则", size: "棋盘大小", "read-as": "格式" },
    reading: "正在读取…",
    failed: (name, cause) => `无法打开${name && ` ${name}`}：${cause}`,
    tooLarge: (megabytes) => `超过了 ${megabytes} MB`,
    guessed: (rule) => `棋谱未注明规则，暂按“${rule}”处理，可在“信息”中更改。`,
    garbled: "部分文字无法识别，请换一种编码重新打开。",
    imported: (count) => `备份已导入，新增 ${count} 份对局与分析。`,
    puzzles: (count) => `已打开 ${count} 道习题。`,
    find: (count) => `在 ${count} 局中查找`,
    more: (count) => `还有 ${count} 局，请输入姓名或序号查找。`,
  },
  share: {
    title: "分享",
    link: "链接",
    linkHelp: "链接包含当前变化，并停在当前一手。",
    copy: "复制",
    copied: "链接已复制。",
    file: "文件",
    fileHelp: "SGF 保留全部内容；RenLib 保留变化和注释；Piskvork 只保留主线。",
    picture: "图片",
    working: "处理中…",
    failed: (cause) => `操作失败：${cause}`,
  },
};
